//! The symbols of a document and of the project.

use ctyck_ide::{Kind, OutlineItem};
use gen_lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolResponse, Location, SymbolInformation, SymbolKind,
};

use super::{About, Answers};
use crate::incoming::Search;

impl About<'_> {
    pub fn symbols(&self) -> DocumentSymbolResponse {
        let outline = ctyck_ide::outline(&self.answers.view, self.document);
        if self.answers.client.nests_symbols {
            return self.nested(&outline).into();
        }
        let mut all = Vec::new();
        self.flatten(&outline, None, &mut all);
        all.into()
    }

    #[allow(deprecated, reason = "the protocol's struct has the field")]
    fn nested(&self, items: &[OutlineItem]) -> Vec<DocumentSymbol> {
        let symbols = items.iter().map(|item| DocumentSymbol {
            name: item.name.to_owned(),
            detail: None,
            kind: symbol_kind(item.kind),
            tags: None,
            deprecated: None,
            range: self.range(item.range.clone()),
            selection_range: self.range(item.name_range.clone()),
            children: Some(self.nested(&item.children)),
        });
        symbols.collect()
    }

    fn flatten(&self, items: &[OutlineItem], container: Option<&str>, all: &mut Vec<SymbolInformation>) {
        for item in items {
            let location = Location { uri: self.uri.clone(), range: self.range(item.range.clone()) };
            all.push(information(item.name, item.kind, location, container));
            self.flatten(&item.children, Some(item.name), all);
        }
    }
}

impl Answers<'_> {
    pub fn search(&self, Search { query }: Search) -> Vec<SymbolInformation> {
        let found = ctyck_ide::search_symbols(&self.view, &query);
        found.iter().map(|symbol| information(symbol.name, symbol.kind, self.location(&symbol.span), None)).collect()
    }
}

#[allow(deprecated, reason = "the protocol's struct has the field")]
fn information(name: &str, kind: Kind, location: Location, container: Option<&str>) -> SymbolInformation {
    let container_name = container.map(String::from);
    let base = BaseSymbolInformation { name: name.to_owned(), kind: symbol_kind(kind), tags: None, container_name };
    SymbolInformation { deprecated: None, location, base_symbol_information: base }
}

fn symbol_kind(kind: Kind) -> SymbolKind {
    match kind {
        Kind::Macro => SymbolKind::Constant,
        Kind::Function => SymbolKind::Function,
        Kind::Variable | Kind::Parameter => SymbolKind::Variable,
        Kind::Typedef => SymbolKind::Class,
        Kind::Enumerator => SymbolKind::EnumMember,
        Kind::Struct | Kind::Union => SymbolKind::Struct,
        Kind::Enum => SymbolKind::Enum,
        Kind::Member => SymbolKind::Field,
        Kind::Label => SymbolKind::Key,
    }
}
