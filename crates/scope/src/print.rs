//! Types in C's spelling.

use std::fmt::{self, Display, Write};

use smallvec::SmallVec;

use crate::{Brand, Convention, ConventionKind, FunctionType, Integer, Kind, Length, Qualifiers, Tag, Type};

/// A DAG can spell out to exponential length, so printing stops here.
const MAX_LEN: usize = 4096;
const MAX_LEN_IN_MESSAGE: usize = 200;

struct Printer {
    text: String,
    limit: usize,
}

impl Printer {
    fn print(ty: Type, name: &str, limit: usize) -> String {
        let mut printer = Printer { text: String::with_capacity(128), limit };
        if printer.declaration(ty, name).is_err() {
            printer.text.push_str("...");
        }
        printer.text
    }

    fn declaration(&mut self, ty: Type, name: &str) -> fmt::Result {
        // From the name outward, down to the type that the specifiers spell.
        let mut derived = SmallVec::<[Type; 4]>::new();
        let mut base = ty;
        while base.typedef().is_none()
            && let Some(inner) = derived_from(base)
        {
            derived.push(base);
            base = inner;
        }
        if let Some(function) = derived.first().and_then(|ty| ty.function()) {
            write!(self, "{}", function.convention)?;
        }
        self.specifiers(base)?;
        self.marks(base)?;
        let needs_parentheses = |index: usize| derived.get(index + 1).is_some_and(|inner: &Type| !inner.is_pointer());
        for (index, pointer) in derived.iter().enumerate().rev().filter(|(_, ty)| ty.is_pointer()) {
            self.separate()?;
            if needs_parentheses(index) {
                self.write_char('(')?;
            }
            if let Some(function) = derived.get(index + 1).and_then(|inner| inner.function()) {
                write!(self, "{}", function.convention)?;
            }
            self.write_char(if pointer.is_block() { '^' } else { '*' })?;
            self.qualifiers(*pointer, None)?;
            self.marks(*pointer)?;
        }
        // A function type has a space where its name would be: `void (int)`.
        let is_plain_function = ty.is_function() && base != ty && !derived.iter().any(|ty| ty.is_pointer());
        if !name.is_empty() || is_plain_function {
            self.separate()?;
            self.write_str(name)?;
        }
        for (index, ty) in derived.iter().enumerate() {
            match ty.kind() {
                Kind::Array(_, Length::Incomplete) => self.write_str("[]")?,
                Kind::Array(_, Length::Fixed(length)) => write!(self, "[{length}]")?,
                Kind::Array(_, Length::Variable(bound)) => write!(self, "[{}]", bound.text)?,
                Kind::Function(function) => self.parameters(function)?,
                _ if needs_parentheses(index) => self.write_char(')')?,
                _ => {}
            }
        }
        Ok(())
    }

    fn parameters(&mut self, function: FunctionType) -> fmt::Result {
        self.write_char('(')?;
        for (index, parameter) in function.parameters.iter().enumerate() {
            if index > 0 {
                self.write_str(", ")?;
            }
            self.declaration(parameter, "")?;
        }
        self.write_str(match (function.parameters.is_empty(), function.is_variadic) {
            (false, true) => ", ...)",
            (true, true) => "...)",
            (true, false) if function.has_prototype => "void)",
            _ => ")",
        })
    }

    fn specifiers(&mut self, ty: Type) -> fmt::Result {
        let typedef = ty.typedef();
        self.qualifiers(ty, typedef.map(|(_, aliased)| aliased))?;
        self.separate()?;
        if let Some((name, _)) = typedef {
            return self.write_str(name.as_str());
        }
        match ty.kind() {
            Kind::Void => self.write_str("void"),
            Kind::Nullptr => self.write_str("nullptr_t"),
            Kind::Integer(Integer { kind: Some(kind), .. }) => self.write_str(kind.spelling()),
            Kind::Integer(Integer { bits, is_signed, .. }) => {
                write!(self, "{}_BitInt({bits})", if is_signed { "" } else { "unsigned " })
            }
            Kind::Float(kind, _) => self.write_str(kind.spelling()),
            Kind::Complex(part) => write!(self, "_Complex {part}"),
            Kind::Vector(element, _) => {
                write!(self, "{element} __attribute__((vector_size({})))", ty.size().unwrap_or(0))
            }
            Kind::Record(tag) | Kind::Enum(tag) => write!(self, "{tag}"),
            _ => self.write_str("<error>"),
        }
    }

    /// Leaves out those that a typedef for `aliased` brings.
    fn qualifiers(&mut self, ty: Type, aliased: Option<Type>) -> fmt::Result {
        let bits = ty.qualifiers() - aliased.map_or(Qualifiers::empty(), Type::qualifiers);
        let has_own_space = aliased.and_then(Type::address_space).is_none() && !ty.is_body_of_block();
        let space = ty.address_space().filter(|_| has_own_space);
        let words = [
            bits.contains(Qualifiers::CONST).then_some("const"),
            bits.contains(Qualifiers::VOLATILE).then_some("volatile"),
            bits.contains(Qualifiers::RESTRICT).then_some("restrict"),
            (ty.is_atomic() && !aliased.is_some_and(Type::is_atomic)).then_some("_Atomic"),
            space.map(|name| name.as_str()),
        ];
        for word in words.into_iter().flatten() {
            self.separate()?;
            self.write_str(word)?;
        }
        Ok(())
    }

    /// In the words of Linux, where `noderef` goes without saying in an address space.
    fn marks(&mut self, ty: Type) -> fmt::Result {
        if !ty.holds_mark() {
            return Ok(());
        }
        let marks = ty.written_marks();
        let words = [
            matches!(marks.brand, Some(Brand::Bitwise(_)) if !ty.is_enum()).then_some("__bitwise"),
            marks.space.map(|name| name.as_str()).or(marks.is_noderef.then_some("__noderef")),
        ];
        for word in words.into_iter().flatten() {
            self.separate()?;
            self.write_str(word)?;
        }
        Ok(())
    }

    fn separate(&mut self) -> fmt::Result {
        let is_open = self.text.is_empty() || self.text.ends_with(['(', '*', '^', ' ']);
        if is_open { Ok(()) } else { self.write_char(' ') }
    }
}

fn derived_from(ty: Type) -> Option<Type> {
    match ty.kind() {
        Kind::Pointer(pointee) => Some(pointee),
        Kind::Array(..) => ty.element(),
        Kind::Function(function) => Some(function.result),
        _ => None,
    }
}

impl Write for Printer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.text.len() > self.limit {
            return Err(fmt::Error);
        }
        self.text.push_str(text);
        Ok(())
    }
}

impl Type {
    /// The declarator of `name` with this type: `int (*name)[3]`.
    pub fn declaring(self, name: &str) -> String {
        Printer::print(self, name, MAX_LEN)
    }

    /// For a message: `'size_t' (aka 'unsigned long')`.
    pub fn quoted(self) -> Quoted {
        Quoted(self)
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.declaring(""))
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

#[derive(Clone, Copy)]
pub struct Quoted(Type);

impl Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let written = Printer::print(self.0, "", MAX_LEN_IN_MESSAGE);
        let canonical = Printer::print(self.0.canonical(), "", MAX_LEN_IN_MESSAGE);
        write!(f, "'{written}'")?;
        // The canonical type has no marks, so it would hide the very difference that a message is about.
        if canonical != written && !self.0.holds_mark() && !canonical.contains(ANONYMOUS) {
            write!(f, " (aka '{canonical}')")?;
        }
        Ok(())
    }
}

/// Its attributes, each with a space after it.
impl Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(kind) = self.kind {
            let name = match kind {
                ConventionKind::Microsoft => "ms_abi",
                ConventionKind::SystemV => "sysv_abi",
                ConventionKind::Stdcall => "stdcall",
                ConventionKind::Fastcall => "fastcall",
                ConventionKind::Thiscall => "thiscall",
            };
            write!(f, "__attribute__(({name})) ")?;
        }
        if let Some(count) = self.registers {
            write!(f, "__attribute__((regparm({count}))) ")?;
        }
        if self.has_sse_registers {
            f.write_str("__attribute__((sseregparm)) ")?;
        }
        Ok(())
    }
}

const ANONYMOUS: &str = "<anonymous>";

impl Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind().keyword(), self.name().map_or(ANONYMOUS, |name| name.as_str()))
    }
}
