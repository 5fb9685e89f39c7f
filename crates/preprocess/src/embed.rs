//! `#embed` and `__has_embed` (C23 6.10.4).

use std::io;
use std::path::{Path, PathBuf};

use ctyck_diagnostics::error;
use ctyck_source::{Loc, Spelling, Token, TokenFlags, TokenKind, names};

use crate::Preprocessor;
use crate::files::{is_absence, read_start, regular_file};
use crate::spelling::Shown;

/// Each byte becomes two tokens.
const MAX_BYTES: u64 = 8 << 20;

#[derive(Default)]
struct EmbedParameters {
    limit: Option<u64>,
    offset: Option<u64>,
    prefix: Option<Vec<Token>>,
    suffix: Option<Vec<Token>>,
    if_empty: Option<Vec<Token>>,
    /// The first one that is not known.
    unknown: Option<Token>,
}

impl EmbedParameters {
    fn len(&self, file_len: u64) -> u64 {
        file_len.saturating_sub(self.offset.unwrap_or(0)).min(self.limit.unwrap_or(u64::MAX))
    }

    fn read(&self, path: &Path, file_len: u64) -> io::Result<Vec<u8>> {
        let start = self.offset.unwrap_or(0);
        let len = self.len(file_len);
        if len == 0 {
            // It must still be readable.
            return read_start(path, 0);
        }
        if start + len > MAX_BYTES {
            return Err(io::Error::other(format!("it is larger than the limit of {} MiB", MAX_BYTES >> 20)));
        }
        Ok(read_start(path, (start + len) as usize)?.get(start as usize..).unwrap_or_default().to_vec())
    }
}

fn without_underscores(name: &str) -> &str {
    name.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")).unwrap_or(name)
}

impl Preprocessor {
    pub(crate) fn embed_directive(&mut self, out: &mut Vec<Token>) -> Option<()> {
        let name = self.header_name(format_args!("#embed"))?;
        let parameters = self.embed_parameters(TokenKind::Eof)?;
        if let Some(unknown) = parameters.unknown {
            error!(self.diagnostics, DIRECTIVE, unknown.loc, "unknown #embed parameter {}", Shown(unknown));
            return None;
        }
        let bytes = self.read_resource(name, &parameters);
        let first = out.len();
        // A zero takes the place of what cannot be read, so that the code around it still parses.
        let bytes = bytes.unwrap_or_else(|| vec![0]);
        if bytes.is_empty() {
            out.extend(parameters.if_empty.unwrap_or_default());
        } else {
            let numbers: Vec<Token> = (0..=u8::MAX).map(|byte| self.number(byte.into(), name)).collect();
            out.extend(parameters.prefix.unwrap_or_default());
            let comma = Token::new(TokenKind::Comma, name.loc);
            out.extend(bytes.iter().flat_map(|&byte| [comma, numbers[usize::from(byte)]]).skip(1));
            out.extend(parameters.suffix.unwrap_or_default());
        }
        out.get_mut(first)?.flags |= TokenFlags::STARTS_LINE | TokenFlags::FOLLOWS_SPACE;
        Some(())
    }

    fn read_resource(&mut self, name: Token, parameters: &EmbedParameters) -> Option<Vec<u8>> {
        let Some((path, len)) = self.find_resource(name.spelling()) else {
            self.report_missing(self.query(name.spelling(), false), name.loc);
            return None;
        };
        match len.and_then(|file_len| parameters.read(&path, file_len)) {
            Ok(bytes) => Some(bytes),
            Err(error) => {
                error!(self.diagnostics, MISSING_HEADER, name.loc, "cannot embed '{}': {error}", path.display());
                None
            }
        }
    }

    /// Its path and size.
    fn find_resource(&mut self, name: Spelling) -> Option<(PathBuf, io::Result<u64>)> {
        let query = self.query(name, false);
        let name = query.path();
        let search = self.headers.search_path(&self.unit.search);
        let candidates = self.headers.candidates(&self.unit.search, query, &name).map(|candidate| candidate.spelled);
        let candidates = candidates.chain(search.resources.iter().map(|folder| folder.join(&name)));
        let paths = Vec::from_iter(candidates.map(|path| search.directory.join(path)));
        for path in paths {
            let absolute = self.headers.files.absolute(&path);
            match regular_file(&path) {
                Err(fault) if is_absence(&fault) => self.unit.search.resources.missing.push(absolute),
                found => {
                    self.unit.search.resources.read.push(absolute);
                    return Some((path, found.map(|metadata| metadata.len())));
                }
            }
        }
        None
    }

    /// After the opening parenthesis. Gives `__STDC_EMBED_NOT_FOUND__`, `…_FOUND__` or `…_EMPTY__`.
    pub(crate) fn has_embed(&mut self) -> Option<u64> {
        let name = self.header_name(format_args!("'__has_embed'"))?;
        let parameters = self.embed_parameters(TokenKind::RightParen)?;
        Some(match self.find_resource(name.spelling()) {
            _ if parameters.unknown.is_some() => 0,
            Some((_, Ok(len))) if parameters.len(len) == 0 => 2,
            Some((_, Ok(_))) => 1,
            _ => 0,
        })
    }

    fn embed_parameters(&mut self, end: TokenKind) -> Option<EmbedParameters> {
        let mut parameters = EmbedParameters::default();
        let mut token = self.next_expanded();
        while token.kind != end {
            let mut vendor = None;
            let mut name = self.parameter_name(token)?;
            let first = token;
            token = self.next_expanded();
            if self.completes_scope_operator(token) {
                let second = self.next_expanded();
                vendor = Some(name);
                name = self.parameter_name(second)?;
                token = self.next_expanded();
            }
            let mut clause = None;
            if token.kind == TokenKind::LeftParen {
                clause = Some(self.balanced_tokens(token.loc)?);
                token = self.next_expanded();
            }
            let is_repeated = match (vendor, name, clause) {
                (None, "limit", Some(clause)) => {
                    parameters.limit.replace(self.embed_count(clause, first.loc)?).is_some()
                }
                (Some("gnu" | "clang"), "offset", Some(clause)) => {
                    parameters.offset.replace(self.embed_count(clause, first.loc)?).is_some()
                }
                (None, "prefix", Some(clause)) => parameters.prefix.replace(clause).is_some(),
                (None, "suffix", Some(clause)) => parameters.suffix.replace(clause).is_some(),
                (None, "if_empty", Some(clause)) => parameters.if_empty.replace(clause).is_some(),
                (None, "limit" | "prefix" | "suffix" | "if_empty", None) | (Some("gnu"), "offset", None) => {
                    error!(self.diagnostics, DIRECTIVE, first.loc, "expected '(' after the parameter '{name}'");
                    return None;
                }
                _ => {
                    parameters.unknown.get_or_insert(first);
                    false
                }
            };
            if is_repeated {
                error!(self.diagnostics, DIRECTIVE, first.loc, "duplicate #embed parameter '{name}'");
                return None;
            }
        }
        Some(parameters)
    }

    fn parameter_name(&self, token: Token) -> Option<&'static str> {
        if token.kind != TokenKind::Identifier {
            error!(self.diagnostics, DIRECTIVE, token.loc, "expected an #embed parameter, not {}", Shown(token));
            return None;
        }
        Some(without_underscores(token.name().as_str()))
    }

    /// The tokens up to the parenthesis that closes the one at `open`.
    fn balanced_tokens(&mut self, open: Loc) -> Option<Vec<Token>> {
        use TokenKind::*;
        let mut tokens = Vec::new();
        let mut closers = vec![RightParen];
        loop {
            let token = self.next_expanded();
            match token.kind {
                LeftParen => closers.push(RightParen),
                LeftBracket => closers.push(RightBracket),
                LeftBrace => closers.push(RightBrace),
                RightParen | RightBracket | RightBrace | Eof if closers.pop() != Some(token.kind) => {
                    error!(self.diagnostics, DIRECTIVE, open, "unbalanced brackets in an #embed parameter");
                    return None;
                }
                _ if closers.is_empty() => return Some(tokens),
                _ => {}
            }
            tokens.push(token);
        }
    }

    fn embed_count(&self, mut clause: Vec<Token>, loc: Loc) -> Option<u64> {
        if let Some(defined) = clause.iter().find(|it| it.kind == TokenKind::Identifier && it.name() == names::DEFINED)
        {
            error!(self.diagnostics, DIRECTIVE, defined.loc, "'defined' cannot appear in an #embed parameter");
            return None;
        }
        clause.push(Token::new(TokenKind::Eof, loc));
        let count = u64::try_from(self.evaluate(&clause)?.exact());
        if count.is_err() {
            error!(self.diagnostics, DIRECTIVE, loc, "negative value in an #embed parameter");
        }
        count.ok()
    }
}
