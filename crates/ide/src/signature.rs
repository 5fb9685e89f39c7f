//! The parameters of the function or macro whose arguments are being typed.

use std::ops::Range;

use ctyck_check::Referent;
use ctyck_scope::{FunctionType, Type};
use ctyck_source::{Loc, Name};
use ctyck_unit::Sight;

use crate::document::Document;
use crate::index::View;
use crate::probe::{AtCursor, Before, Prober};
use crate::text::{OpenBracket, directive_end, documentation, lexemes, word_at, written_parameters};

pub struct Signature {
    pub label: String,
    /// In the label.
    pub parameters: Vec<Range<usize>>,
    /// `None` past the last.
    pub active: Option<usize>,
    pub documentation: Option<String>,
}

/// Marks where the name and its parameters go in a declaration. No type's spelling contains it.
const HOLE: &str = "\0";

const MAX_ALIASES: usize = 4;

/// Of the innermost call that is open at an offset.
pub fn signature(view: &View, prober: &mut Prober, document: &Document, offset: usize) -> Option<Signature> {
    let text = document.text.as_bytes();
    let whole = Before::new(text.get(..offset)?, lexemes(text, 0));
    let may_be_call = |bracket: &&OpenBracket| {
        let follows_operand = whole.lexemes[..bracket.opener].last().is_some_and(|last| last.is(")") || last.is("]"));
        whole.callee_of(bracket).is_some() || follows_operand && whole.lexemes[bracket.opener].is("(")
    };
    let call = whole.open.iter().rfind(may_be_call)?;
    let callee = whole.callee_of(call).and_then(|callee| str::from_utf8(callee.text).ok()).map(Name::new);

    // The arguments so far may be half typed, and say nothing of the callee.
    let before = Before::new(&text[..whole.lexemes[call.opener].end()], whole.lexemes.iter().copied());
    let look = |at: &AtCursor| callee.and_then(|name| of_macro(at.sight, name)).or_else(|| of_function(at));
    let mut signature = prober.at_cursor(view, document, &before, 1, look)??;
    let last = signature.parameters.last();
    let is_variadic = last.is_some_and(|last| signature.label[last.clone()].ends_with("..."));
    let count = signature.parameters.len();
    signature.active = if is_variadic {
        Some(call.comma_count.min(count - 1))
    } else {
        Some(call.comma_count).filter(|&at| at < count)
    };
    Some(signature)
}

fn of_macro(sight: &Sight, mut name: Name) -> Option<Signature> {
    for _ in 0..MAX_ALIASES {
        let (_, loc) = sight.preprocessor.macros().find(|&(defined, _)| defined == name)?;
        let (file, offset, _) = sight.sources.text_at(loc)?;
        let offset = offset as usize;
        let rest = file.text().get(offset + name.as_bytes().len()..directive_end(file.text(), offset))?;
        if rest.starts_with(b"(") {
            let parameters = written_parameters(file.text(), offset)?;
            return Some(Signature::new(HOLE, name.as_str(), &parameters, documentation(&file, offset)));
        }
        // It may be another name for a macro that has parameters.
        let body = rest.trim_ascii();
        name = Name::new(str::from_utf8(body).ok().filter(|_| word_at(body, 0) == Some(0..body.len()))?);
    }
    None
}

fn of_function(at: &AtCursor) -> Option<Signature> {
    let call = at.call()?;
    let function = function_of(call.callee)?;
    let named = call.named.and_then(|referent| match referent {
        Referent::Symbol(symbol) => Some((symbol.name(), symbol.ty(), symbol.loc())),
        Referent::Member { name, ty, declared_at, .. } => Some((name, ty, declared_at)),
        Referent::Tag(_) | Referent::Label(..) => None,
    });
    Some(match named.filter(|&(_, ty, _)| function_of(ty) == Some(function)) {
        Some((name, ty, loc)) => {
            let comment =
                at.sight.sources.text_at(loc).and_then(|(file, offset, _)| documentation(&file, offset as usize));
            Signature::of_declared(at.sight, name.as_str(), ty, loc, comment)?
        }
        None => Signature::of_declared(at.sight, "", call.callee, Loc::NONE, None)?,
    })
}

fn function_of(ty: Type) -> Option<FunctionType> {
    ty.pointee().unwrap_or(ty).function()
}

impl Signature {
    fn new(declaration: &str, name: &str, parameters: &[String], documentation: Option<String>) -> Signature {
        let (before, after) = declaration.split_once(HOLE).unwrap_or((declaration, ""));
        let mut label = format!("{before}{name}(");
        let mut ranges = Vec::new();
        for parameter in parameters {
            if !ranges.is_empty() {
                label += ", ";
            }
            ranges.push(label.len()..label.len() + parameter.len());
            label += parameter;
        }
        if parameters == ["void"] {
            ranges.clear();
        }
        Signature { label: format!("{label}){after}"), parameters: ranges, active: None, documentation }
    }

    /// Of a function, or a pointer to one. Its parameters are as its declaration or its typedef spells them, if that is
    /// in the text; else they are their types.
    pub(crate) fn of_declared(
        sight: &Sight,
        name: &str,
        ty: Type,
        loc: Loc,
        comment: Option<String>,
    ) -> Option<Signature> {
        let function = function_of(ty)?;
        let mut types = Vec::from_iter(function.parameters.iter().map(|parameter| parameter.to_string()));
        if function.is_variadic {
            types.push("...".to_owned());
        } else if types.is_empty() && function.has_prototype {
            types.push("void".to_owned());
        }
        let typedef = ty.typedef().or_else(|| ty.pointee()?.typedef());
        let typedef_loc = typedef.and_then(|(name, _)| sight.scopes.file_symbol(name)).map(|symbol| symbol.loc());
        let written_at = |loc: Loc| {
            let (file, offset, _) = sight.sources.text_at(loc).filter(|_| !loc.is_in_macro_body())?;
            let written = written_parameters(file.text(), offset as usize)?;
            let is_wrapped = written.first().is_some_and(|first| first.starts_with('('));
            Some(written).filter(|written| !is_wrapped && (written.len() == types.len() || !function.has_prototype))
        };
        let written = written_at(typedef_loc.unwrap_or(loc));
        Some(Signature::new(&function.result.declaring(HOLE), name, &written.unwrap_or(types), comment))
    }
}
