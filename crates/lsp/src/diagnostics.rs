//! A finding as the protocol's diagnostic.

use ctyck_diagnostics::{Finding, Severity};
use ctyck_ide::{Highlight, highlight, related_places};
use gen_lsp_types::{Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag};

use crate::positions::Translator;

pub(crate) fn diagnostic(finding: &Finding, translator: &Translator) -> Diagnostic {
    let severity = match finding.severity {
        Severity::Error => DiagnosticSeverity::Error,
        Severity::Warning => DiagnosticSeverity::Warning,
    };
    let tag = highlight(finding).map(|highlight| match highlight {
        Highlight::Unused => DiagnosticTag::Unnecessary,
        Highlight::Deprecated => DiagnosticTag::Deprecated,
    });
    let related = related_places(finding).filter_map(|(place, message)| {
        Some(DiagnosticRelatedInformation { location: translator.location(place)?, message: message.to_owned() })
    });
    Diagnostic {
        range: translator.range(&finding.place),
        severity: Some(severity),
        code: Some(Code::String(finding.name().to_owned())),
        source: Some("ctyck".to_owned()),
        message: finding.message.clone().into(),
        tags: Some(Vec::from_iter(tag)),
        related_information: Some(related.collect()),
        ..Diagnostic::default()
    }
}
