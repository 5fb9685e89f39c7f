//! Pointers that are used after their object has gone, or that go to the wrong deallocator.
//!
//! One pass follows a few local pointers through the statements in order. It knows no paths: a label, a jump, or any
//! change of the pointer makes it forget.

use ctyck_diagnostics::warning;
use ctyck_scope::{Deallocators, Symbol, SymbolFlags};
use ctyck_source::{Loc, Name, names};
use ctyck_typed::{Call, Expr, ExprFlags, ExprKind, Function, Initializer, Stmt, StmtKind, is_same, known_truth};

use crate::Lint;
use crate::form::{describe, pointed_to, uncast, whole_object};
use crate::library::library_name;

const MAX_FACTS: usize = 32;

#[derive(Clone, Copy)]
enum State {
    Allocated {
        by: Name,
        deallocator: Name,
    },
    Released {
        by: Name,
    },
    /// It points into a local variable of the block at this depth.
    Local {
        variable: Symbol,
        depth: u32,
    },
    Dangling {
        variable: Symbol,
    },
}

#[derive(Clone, Copy)]
struct Fact {
    pointer: Symbol,
    state: State,
    loc: Loc,
    /// How many branches and loops lie around the place where it came to hold.
    branch: u32,
}

struct Tracker<'l, 'a> {
    lint: Lint<'l>,
    facts: Vec<Fact>,
    /// Stores of a local's address where the caller can see it, with no call since: the target, the local and the place.
    escapes: Vec<(&'a Expr<'a>, Symbol, Loc)>,
    /// The index of the first local of each open block, from the outermost in.
    first_locals: Vec<Option<u32>>,
    branch: u32,
    pending: Vec<&'a Expr<'a>>,
}

/// A variable that only its own name can change.
fn tracked(expr: &Expr) -> Option<Symbol> {
    let is_private = |symbol: &Symbol| symbol.is(SymbolFlags::AUTOMATIC) && !symbol.is(SymbolFlags::ADDRESS_TAKEN);
    uncast(expr).symbol().filter(|symbol| is_private(symbol) && symbol.ty().is_pointer() && !symbol.ty().is_volatile())
}

/// The automatic variable that `pointer` points into.
pub(crate) fn local_target(pointer: &Expr) -> Option<Symbol> {
    whole_object(pointed_to(pointer)?).symbol().filter(|symbol| symbol.is(SymbolFlags::AUTOMATIC))
}

/// The name of the function, if it is one of the library's that release their only argument.
pub(crate) fn deallocator_of(call: &Call) -> Option<Name> {
    let callee = call.function().filter(|_| call.arguments.len() == 1)?;
    let name = callee.name();
    if library_name(callee) == Some("free") {
        Some(names::FREE)
    } else {
        matches!(name.as_bytes(), b"fclose" | b"pclose" | b"closedir").then_some(name)
    }
}

fn allocation(value: &Expr) -> Option<State> {
    let ExprKind::Call(call) = uncast(value).kind else { return None };
    let callee = call.function()?;
    let is_from_heap =
        matches!(library_name(callee), Some("malloc" | "calloc" | "realloc" | "aligned_alloc" | "strdup" | "strndup"));
    let deallocator = match callee.attributes().deallocators {
        _ if is_from_heap => names::FREE,
        Deallocators::One(name) if !name.as_str().contains("realloc") => {
            Name::new(name.as_str().trim_start_matches("__builtin_"))
        }
        _ => return None,
    };
    Some(State::Allocated { by: callee.name(), deallocator })
}

/// Whether the lvalue is part of a global, or of what a parameter points to.
fn outlives_function(lvalue: &Expr) -> bool {
    match whole_object(lvalue).kind {
        ExprKind::Symbol(symbol) => !symbol.is(SymbolFlags::AUTOMATIC),
        ExprKind::Dereference(pointer) => {
            pointer.symbol().is_some_and(|symbol| symbol.is(SymbolFlags::PARAMETER) && symbol.get().references == 1)
        }
        _ => false,
    }
}

impl Lint<'_> {
    pub(crate) fn check_dead_pointers(&self, function: &Function) {
        let mut tracker = Tracker {
            lint: *self,
            facts: Vec::new(),
            escapes: Vec::new(),
            first_locals: Vec::new(),
            branch: 0,
            pending: Vec::new(),
        };
        tracker.block(function.body.statements);
        tracker.leave_function();
    }
}

impl<'a> Tracker<'_, 'a> {
    fn block(&mut self, statements: &[Stmt<'a>]) {
        self.first_locals.push(None);
        for statement in statements {
            self.statement(statement);
        }
        let ended = self.first_locals.len() as u32;
        self.first_locals.pop();
        for fact in &mut self.facts {
            if let State::Local { variable, depth } = fact.state
                && depth == ended
            {
                fact.state = State::Dangling { variable };
            }
        }
    }

    fn statement(&mut self, statement: &Stmt<'a>) {
        match statement.kind {
            StmtKind::Empty | StmtKind::Fallthrough | StmtKind::Bounds(_) => {}
            StmtKind::Expr(expr) => self.expression_statement(expr),
            StmtKind::Block(block) => self.block(block.statements),
            StmtKind::Declarations(list) => {
                for declared in list.iter().filter(|declared| declared.symbol.is(SymbolFlags::AUTOMATIC)) {
                    if let Some(first) = self.first_locals.last_mut() {
                        first.get_or_insert(declared.symbol.index());
                    }
                    match declared.initializer {
                        Some(Initializer::Value(value)) => {
                            self.expression(value);
                            self.assign(declared.symbol, value, declared.loc);
                        }
                        Some(Initializer::Parts(parts)) => {
                            for value in parts.iter().filter_map(|part| part.value) {
                                self.expression(value);
                            }
                        }
                        None => {}
                    }
                }
            }
            StmtKind::If(chain) => {
                for arm in chain.arms {
                    self.expression(arm.condition);
                    match known_truth(arm.condition) {
                        Some(true) => return self.statement(&arm.body),
                        Some(false) => {}
                        None => self.branch(&arm.body, None),
                    }
                }
                if let Some(otherwise) = chain.otherwise {
                    self.branch(otherwise, None);
                }
            }
            StmtKind::Switch(switch) => {
                self.expression(switch.value);
                self.branch(&switch.body, None);
            }
            StmtKind::While { condition, body } => {
                self.expression(condition);
                self.branch(body, None);
            }
            StmtKind::DoWhile { body, condition } => self.branch(body, Some(condition)),
            StmtKind::For(parts) => {
                self.statement(&parts.start);
                if let Some(condition) = parts.condition {
                    self.expression(condition);
                }
                self.branch(&parts.body, parts.step);
            }
            StmtKind::Labeled(labeled) => {
                self.forget_all();
                if let Some(inner) = labeled.statement {
                    self.statement(inner);
                }
            }
            StmtKind::Return(value) => {
                if let Some(value) = value {
                    self.expression(value);
                }
                self.leave_function();
                self.leave_branch();
            }
            StmtKind::Goto(_) | StmtKind::Break | StmtKind::Continue => self.leave_branch(),
            StmtKind::ComputedGoto(_) | StmtKind::Asm(_) | StmtKind::Function(_) => self.forget_all(),
        }
    }

    /// Code that may not run, and then an expression that follows it if it does.
    fn branch(&mut self, body: &Stmt<'a>, after: Option<&'a Expr<'a>>) {
        let outer = self.branch;
        let is_from_here = |fact: &Fact| fact.branch > outer;
        // What another branch has left behind may be ruled out by this one's condition.
        self.facts.retain(|fact| !is_from_here(fact));
        self.branch += 1;
        self.statement(body);
        if let Some(after) = after {
            self.expression(after);
        }
        self.branch = outer;
        self.facts.retain(|fact| !is_from_here(fact) || matches!(fact.state, State::Dangling { .. }));
        self.escapes.clear();
    }

    fn leave_branch(&mut self) {
        self.facts.retain(|fact| fact.branch < self.branch);
        self.escapes.clear();
    }

    fn forget_all(&mut self) {
        self.facts.clear();
        self.escapes.clear();
    }

    fn leave_function(&mut self) {
        for (target, variable, loc) in self.escapes.drain(..) {
            warning!(
                self.lint.diagnostics,
                DANGLING_POINTER,
                loc,
                "dangling pointer: {} keeps the address of the local variable '{}' after the function returns",
                describe(target),
                variable.name()
            );
        }
    }

    fn expression_statement(&mut self, expr: &'a Expr<'a>) {
        self.expression(expr);
        match expr.kind {
            ExprKind::Assign(target, value) => {
                self.escapes.retain(|&(earlier, ..)| target.symbol().is_some() && !is_same(earlier, target));
                if let Some(symbol) = target.symbol().filter(|symbol| symbol.is(SymbolFlags::AUTOMATIC)) {
                    self.assign(symbol, value, expr.loc);
                } else if let Some(variable) = local_target(value)
                    && value.ty.is_pointer()
                    && outlives_function(target)
                    && self.escapes.len() < MAX_FACTS
                {
                    self.escapes.push((target, variable, expr.loc));
                }
            }
            ExprKind::Call(call) => {
                if let Some(by) = deallocator_of(call)
                    && let Some(pointer) = tracked(call.arguments[0])
                {
                    self.release(pointer, by, expr.start());
                }
            }
            _ => {}
        }
    }

    fn assign(&mut self, pointer: Symbol, value: &Expr, loc: Loc) {
        if !pointer.ty().is_pointer() || pointer.is(SymbolFlags::ADDRESS_TAKEN) {
            return;
        }
        let local = local_target(value).and_then(|variable| {
            let is_in_block = |first: &Option<u32>| first.is_some_and(|first| first <= variable.index());
            Some(State::Local { variable, depth: self.first_locals.iter().rposition(is_in_block)? as u32 + 1 })
        });
        if let Some(state) = local.or_else(|| allocation(value)) {
            self.learn(pointer, state, loc);
        }
    }

    fn learn(&mut self, pointer: Symbol, state: State, loc: Loc) {
        self.facts.retain(|fact| fact.pointer != pointer);
        if self.facts.len() == MAX_FACTS {
            self.facts.remove(0);
        }
        self.facts.push(Fact { pointer, state, loc, branch: self.branch });
    }

    fn release(&mut self, pointer: Symbol, name: Name, loc: Loc) {
        if let Some(fact) = self.facts.iter().find(|fact| fact.pointer == pointer)
            && let State::Allocated { by, deallocator } = fact.state
            && deallocator != name
        {
            warning!(
                self.lint.diagnostics,
                MISMATCHED_DEALLOC,
                loc,
                "wrong deallocator: what '{by}' returns must go to '{deallocator}', not to '{name}'"
            )
            .note(fact.loc, format_args!("it is allocated here"));
        }
        self.learn(pointer, State::Released { by: name }, loc);
    }

    /// Reports the uses in a full expression, but for those of a pointer that it also changes.
    fn expression(&mut self, expr: &'a Expr<'a>) {
        if self.facts.is_empty() && self.escapes.is_empty() {
            return;
        }
        let mut uses = Vec::new();
        let mut changed = Vec::new();
        self.pending.push(expr);
        while let Some(expr) = self.pending.pop() {
            let mut note_use = |pointer: &Expr| uses.extend(tracked(pointer).map(|symbol| (symbol, pointer.start())));
            match expr.kind {
                _ if expr.constant.is_some() => {}
                ExprKind::Dereference(pointer) => {
                    note_use(pointer);
                    self.pending.push(pointer);
                }
                ExprKind::Index(pointer, index) => {
                    note_use(pointer);
                    self.pending.extend([pointer, index]);
                }
                ExprKind::Call(call) => {
                    for argument in call.arguments.iter().filter(|argument| argument.ty.is_pointer()) {
                        note_use(argument);
                    }
                    self.pending.extend(call.arguments.iter().chain([&call.callee]));
                    self.escapes.clear();
                }
                ExprKind::Assign(target, value) => {
                    changed.extend(target.symbol());
                    self.pending.extend([target, value]);
                }
                ExprKind::CompoundAssign(assign) => self.pending.extend([assign.target, assign.value]),
                ExprKind::Conditional(choice) if known_truth(choice.condition).is_none() => {
                    self.pending.extend(choice.then.into_iter().chain([choice.condition, choice.otherwise]));
                }
                ExprKind::Binary(_, a, b) | ExprKind::And(a, b) | ExprKind::Or(a, b) | ExprKind::Comma(a, b) => {
                    self.pending.extend([a, b]);
                }
                ExprKind::Unary(_, inner)
                | ExprKind::Member(inner, _)
                | ExprKind::Step(_, inner)
                | ExprKind::Convert(inner)
                | ExprKind::Decay(inner)
                | ExprKind::AddressOf(inner) => self.pending.push(inner),
                _ if expr.is(ExprFlags::SIDE_EFFECTS) || matches!(expr.kind, ExprKind::Statements(..)) => {
                    self.forget_all()
                }
                _ => {}
            }
        }
        // In `p = p->next`, the use comes first.
        let assigned_last = match expr.kind {
            ExprKind::Assign(target, _) if changed.len() == 1 => target.symbol(),
            _ => None,
        };
        self.facts.retain(|fact| Some(fact.pointer) == assigned_last || !changed.contains(&fact.pointer));
        for (pointer, loc) in uses {
            self.report_use(pointer, loc);
        }
        self.facts.retain(|fact| Some(fact.pointer) != assigned_last);
    }

    fn report_use(&mut self, pointer: Symbol, loc: Loc) {
        let Some(index) = self.facts.iter().position(|fact| fact.pointer == pointer) else { return };
        let diagnostics = self.lint.diagnostics;
        let name = pointer.name();
        let fact = self.facts[index];
        match fact.state {
            State::Released { by } => {
                warning!(diagnostics, USE_AFTER_FREE, loc, "the pointer '{name}' is used after '{by}'")
                    .note(fact.loc, format_args!("it is released here"))
            }
            State::Dangling { variable } => warning!(
                diagnostics,
                DANGLING_POINTER,
                loc,
                "dangling pointer: '{name}' points to '{}', whose block has ended",
                variable.name()
            )
            .note(fact.loc, format_args!("it gets that address here")),
            State::Allocated { .. } | State::Local { .. } => return,
        };
        self.facts.remove(index);
    }
}
