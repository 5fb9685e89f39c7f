//! Prints the layout of each struct and union of a header.
//!
//! `cargo run -p ctyck-driver --example layouts -- HEADER [gcc's flags]`. With no arguments it shows a sample.

use std::process::ExitCode;

use ctyck_driver::{DeclarationKind, Error, Layout, Options, TypeKind, check_file, check_text};

const SAMPLE: &str = "struct packet { char kind; unsigned urgent : 1, hops : 6; long stamp; char data[]; };
typedef union { float real; unsigned char bytes[4]; } number;";

fn main() -> Result<ExitCode, Error> {
    let mut arguments = std::env::args_os().skip(1);
    let header = arguments.next();
    let options = Options::from_flags(arguments)?;
    let unit = match header {
        Some(header) => check_file(header, &options)?,
        None => check_text("sample.h", SAMPLE, &options),
    };
    for finding in unit.findings() {
        eprintln!("{finding}");
    }

    for record in unit.records() {
        print(&record.to_string(), record.layout());
    }
    for declaration in unit.declarations() {
        if let (DeclarationKind::Typedef, TypeKind::Record(record)) = (declaration.kind, declaration.ty.kind())
            && record.tag().is_none()
        {
            print(declaration.name, record.layout());
        }
    }
    Ok(if unit.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn print(name: &str, layout: Option<Layout>) {
    let Some(layout) = layout else { return };
    println!("{name}: size {}, alignment {}", layout.size, layout.alignment);
    for member in layout.members {
        let bits = member.bits.map(|bits| format!(", bits {bits:?}")).unwrap_or_default();
        println!("{:6}  {}{bits}", member.offset, member.ty.declaring(member.name.unwrap_or_default()));
    }
}
