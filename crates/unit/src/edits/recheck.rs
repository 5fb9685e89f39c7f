//! Records the bodies of a check, and repeats what the skipped ones did.

use std::path::PathBuf;
use std::sync::Arc;

use ctyck_diagnostics::Understanding;
use ctyck_preprocess::{Config, Footprint, Inclusion};
use ctyck_scope::{Event, LayoutUses};
use ctyck_source::{Loc, Name, SourceFile};

use super::agreement::{Agreement, Earlier};
use super::body::{Body, Effect, HeaderCount, Output, Use};
use super::tags::MainFileTags;
use crate::job::Job;
use crate::pipeline::{Declared, DefinedBody, Pipeline};
use crate::stages::Stages;

/// So many files are remembered. The least recently checked makes room.
const MAX_FILES: usize = 8;

/// Those of one pipeline, into whose recordings they point.
#[derive(Default)]
pub(crate) struct LastChecks(Vec<LastCheck>);

struct LastCheck {
    subject: Subject,
    text: Arc<SourceFile>,
    inclusions: Vec<Inclusion>,
    bodies: Vec<Body>,
    /// How many of those.
    skipped: usize,
}

/// All that a check starts from, but for the files and what its pipeline holds fixed.
#[derive(PartialEq)]
struct Subject {
    path: PathBuf,
    config: Config,
    has_layout_uses: bool,
}

/// The check under way.
pub(crate) struct Recheck {
    record: LastCheck,
    /// `None` once nothing more can be skipped.
    agreement: Option<Agreement>,
    tags: MainFileTags,
}

/// What the stages were like at an opening brace.
struct Opening {
    offset: usize,
    headers: HeaderCount,
    footprint: Footprint,
    understanding: Understanding,
    findings: (usize, u32),
}

impl LastChecks {
    pub fn begin(&mut self, job: &Job, text: Arc<SourceFile>, has_layout_uses: bool) -> Recheck {
        let subject = Subject { path: job.path.clone(), config: job.config.clone(), has_layout_uses };
        let last = self.0.extract_if(.., |last| last.subject == subject).next();
        let agreement = last.map(|last| Agreement::new(&last.text, &text, last.bodies, last.inclusions));
        let record = LastCheck { subject, text, inclusions: Vec::new(), bodies: Vec::new(), skipped: 0 };
        Recheck { record, agreement, tags: MainFileTags::default() }
    }

    pub fn keep(&mut self, finished: Recheck) {
        if self.0.len() == MAX_FILES {
            self.0.remove(0);
        }
        self.0.push(finished.record);
    }

    /// How many bodies the last check has skipped.
    #[cfg(test)]
    pub fn skipped(&self) -> usize {
        self.0.last().map_or(0, |last| last.skipped)
    }
}

/// While they last, an error draws the same findings however many came before it.
fn has_budgets_left(stages: &Stages) -> bool {
    stages.parser.is_settled() && stages.diagnostics.has_searches_left()
}

fn count_findings(stages: &Stages) -> (usize, u32) {
    (stages.diagnostics.found_count(), stages.diagnostics.error_count())
}

impl Recheck {
    /// Takes all the unit's declarations through the stages. Returns whether its record can serve the next check.
    pub fn run(&mut self, pipeline: &mut Pipeline) -> bool {
        loop {
            pipeline.begin_declaration();
            let first_tag = pipeline.scopes().tag_write_count();
            let declared = match self.opening(&mut pipeline.stages()) {
                Some(opening) => self.pass_braces(pipeline, &opening),
                None => pipeline.check_declaration(),
            };
            let Some(declared) = declared else { return has_budgets_left(&pipeline.stages()) };
            let sources = pipeline.sources();
            let has_tags = pipeline.scopes().tag_write_count() > first_tag;
            if has_tags && sources.unrecorded(|| sources.is_in_main_file(declared.loc)) {
                self.tags.extend(pipeline.scopes().tags_written(first_tag));
            }
        }
    }

    pub fn has_skipped(&self) -> bool {
        self.record.skipped > 0
    }

    /// `None` unless the next declaration's tokens so far end in a `{` of the main file.
    fn opening(&mut self, stages: &mut Stages) -> Option<Opening> {
        let offset = stages.preprocessor.opening_brace()?;
        let inclusions = &mut self.record.inclusions;
        inclusions.extend(stages.preprocessor.inclusions(inclusions.len())?);
        Some(Opening {
            offset,
            headers: HeaderCount { looked_up: inclusions.len(), entered: stages.preprocessor.files_entered() },
            footprint: stages.preprocessor.footprint(),
            understanding: stages.diagnostics.understanding(),
            findings: count_findings(stages),
        })
    }

    fn pass_braces(&mut self, pipeline: &mut Pipeline, opening: &Opening) -> Option<Declared> {
        let Opening { offset, headers, footprint, .. } = *opening;
        let reach = |it: &mut Agreement| it.reach(offset, headers, &self.record.inclusions, footprint.line_uses).ok();
        let Some(earlier) = self.agreement.as_mut().and_then(reach) else {
            self.agreement = None;
            return self.check(pipeline, opening).0;
        };
        let mut earlier = earlier;
        let (declared, is_recorded) = match &mut earlier {
            Earlier::Same(body) if has_budgets_left(&pipeline.stages()) && body.output.is_some() => {
                (self.skip(pipeline, opening, body), true)
            }
            _ => self.check(pipeline, opening),
        };
        let now = self.record.bodies.last().filter(|_| is_recorded);
        let line_uses = pipeline.stages().preprocessor.footprint().line_uses;
        self.agreement.take_if(|agreement| agreement.leave(&earlier, now, line_uses).is_err());
        declared
    }

    /// Takes the output from `earlier`.
    fn skip(&mut self, pipeline: &mut Pipeline, opening: &Opening, earlier: &mut Body) -> Option<Declared> {
        let drift = self.agreement.as_ref()?.drift;
        let (effect, mut output) = earlier.effect.zip(earlier.output.take())?;
        let close = opening.offset + (earlier.close - earlier.open);
        let mut stages = pipeline.stages();
        stages.cut_index();
        stages.preprocessor.pass_over(close, effect.counter_values);
        let declared = pipeline.declare_only()?;

        let stages = pipeline.stages();
        let open = stages.sources.main_file_start().offset(opening.offset as u32);
        for &Use { name, offset, is_evaluated } in &output.uses {
            stages.scopes.note_use(name, open.offset(offset), is_evaluated);
        }
        if let Some(definition) = declared.definition.filter(|_| effect.never_returns) {
            stages.back_end.flow.assume_never_returns(definition.name);
        }
        output.names =
            stages.indexer.zip(output.names).and_then(|(indexer, names)| indexer.replay_moved(&names, drift));
        if let Some(all) = pipeline.layout_uses() {
            all.extend(output.layout_uses.iter().filter_map(|item| item.try_map(|tag| self.tags.find(tag))));
        }

        self.record.bodies.push(Body { open: opening.offset, close, output: Some(output), ..*earlier });
        self.record.skipped += 1;
        Some(declared)
    }

    /// Also gives whether the braces were those of a function's body, which is then the last in the record.
    fn check(&mut self, pipeline: &mut Pipeline, opening: &Opening) -> (Option<Declared>, bool) {
        let mut stages = pipeline.stages();
        stages.cut_index();
        stages.scopes.log_uses_anew();
        let earlier_layout_uses = pipeline.layout_uses().map(std::mem::take);
        let declared = pipeline.check_declaration();
        let mut own_layout_uses = LayoutUses::default();
        if let Some((all, earlier)) = pipeline.layout_uses().zip(earlier_layout_uses) {
            own_layout_uses = std::mem::replace(all, earlier);
            all.extend(own_layout_uses.iter());
        }

        let definition = declared.and_then(|declared| declared.definition);
        let body = definition.and_then(|it| self.body_of(it, opening, &own_layout_uses, &mut pipeline.stages()));
        let is_recorded = body.is_some();
        self.record.bodies.extend(body);
        (declared, is_recorded)
    }

    /// Just after the check of a definition. `None` if the main file does not spell both its braces.
    fn body_of(
        &self,
        definition: DefinedBody,
        opening: &Opening,
        layout_uses: &LayoutUses,
        stages: &mut Stages,
    ) -> Option<Body> {
        let start = stages.sources.main_file_start();
        let offset_of = |loc: Loc| loc.raw().checked_sub(start.raw()).filter(|_| !loc.is_in_macro_body());
        let close = offset_of(definition.close)? as usize;
        if offset_of(definition.open)? as usize != opening.offset {
            return None;
        }
        // Otherwise the parser has looked ahead, or a macro has moved the brace.
        let ends_at_brace = stages.parser.is_drained() && stages.preprocessor.stands_after(close);
        let uses_line = stages.preprocessor.footprint().line_uses != opening.footprint.line_uses;
        let effect = effect_of(definition.name, opening, stages).filter(|_| ends_at_brace || !uses_line);
        let is_plain = effect.is_some() && ends_at_brace && count_findings(stages) == opening.findings;
        let output = if is_plain { self.output_of(definition.open, layout_uses, stages) } else { None };
        Some(Body { open: opening.offset, close, headers: opening.headers, uses_line, effect, output })
    }

    fn output_of(&self, open: Loc, layout_uses: &LayoutUses, stages: &mut Stages) -> Option<Output> {
        let as_use = |event: &Event| {
            let Event::Used { name, loc, is_evaluated } = *event else { return None };
            Some(Use { name, offset: stages.sources.used_at(loc).raw().checked_sub(open.raw())?, is_evaluated })
        };
        let uses = stages.scopes.events_of_last_body()?.iter().map(as_use).collect::<Option<_>>()?;
        let stable = layout_uses.iter().map(|item| item.try_map(|tag| self.tags.stable(tag, stages.scopes)));
        let layout_uses = stable.collect::<Option<_>>()?;
        Some(Output { uses, layout_uses, names: stages.cut_index() })
    }
}

fn effect_of(function: Name, opening: &Opening, stages: &Stages) -> Option<Effect> {
    let footprint = stages.preprocessor.footprint();
    let is_ordinary = footprint.state == opening.footprint.state
        && stages.diagnostics.understanding() == opening.understanding
        && stages.parser.has_only_declared()
        && stages.parser.is_settled()
        && stages.scopes.events_of_last_body().is_some();
    let flags = stages.scopes.file_symbol(function)?.get().flags;
    is_ordinary.then(|| Effect {
        flags,
        never_returns: stages.back_end.flow.never_returns(function),
        counter_values: footprint.counter_values - opening.footprint.counter_values,
    })
}
