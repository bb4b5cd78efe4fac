//! Edits to Rust sources that leave all the rest of the text as it is.

use std::ops::Range;

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Delimiter, TokenTree};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Item};

pub fn parse(path: &str, text: &str) -> Result<syn::File> {
    syn::parse_file(text)
        .map_err(|error| anyhow!("{path}:{}: cannot read this Rust: {error}", error.span().start().line))
}

pub fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// Of a word in snake case.
pub fn is_keyword(word: &str) -> bool {
    // The 2024 edition reserves `gen`, and syn still takes it.
    syn::parse_str::<syn::Ident>(word).is_err() || word == "gen"
}

pub fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        syn::Meta::List(list) => list.path.is_ident("cfg") && list.tokens.to_string() == "test",
        other => other.path().is_ident("test"),
    })
}

/// An exercise's test file, with other names in the `use` line of its `harness!`.
pub fn with_implementations(path: &str, text: &str, names: &[&str]) -> Result<String> {
    let list = parse(path, text)?.items.iter().find_map(|item| {
        let Item::Macro(call) = item else { return None };
        call.mac.path.segments.last().filter(|segment| segment.ident == "harness")?;
        let mut line = call.mac.tokens.clone().into_iter().take_while(|token| token.to_string() != ";");
        line.find_map(|token| match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group.span().byte_range()),
            _ => None,
        })
    });
    let list = list.with_context(|| format!("{path} has no `harness!` that starts `use CRATE::{{..., repaired}}`"))?;
    Ok(format!("{}{{{}}}{}", &text[..list.start], names.join(", "), &text[list.end..]))
}

/// Without the declarations of `modules`, and without any test. Their comments go with them.
pub fn without_modules_and_tests(path: &str, text: &str, modules: &[String]) -> Result<String> {
    struct Finder<'a>(&'a [String], Vec<Range<usize>>);
    impl Visit<'_> for Finder<'_> {
        fn visit_item(&mut self, item: &Item) {
            match item {
                Item::Mod(module) if self.0.iter().any(|name| module.ident == name) => self.1.push(range(item)),
                Item::Mod(syn::ItemMod { attrs, .. }) | Item::Fn(syn::ItemFn { attrs, .. }) if is_for_tests(attrs) => {
                    self.1.push(range(item));
                }
                _ => visit::visit_item(self, item),
            }
        }
    }
    let mut finder = Finder(modules, Vec::new());
    finder.visit_file(&parse(path, text)?);
    let mut text = text.to_owned();
    for item in finder.1.into_iter().rev() {
        text.replace_range(with_its_comments(&text, item), "");
    }
    Ok(text)
}

/// Grows `item` to its whole lines and the `//` comments right above, unless other code shares those lines.
fn with_its_comments(text: &str, item: Range<usize>) -> Range<usize> {
    let line_start = |offset: usize| text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let is_comment = |line: &str| line.trim().starts_with("//") && !line.trim().starts_with("//!");
    let end = text[item.end..].find('\n').map_or(text.len(), |length| item.end + length + 1);
    let (mut start, after) = (line_start(item.start), &text[item.end..end]);
    if !text[start..item.start].trim().is_empty() || !(after.trim().is_empty() || is_comment(after)) {
        return item;
    }
    while start > 0 && is_comment(&text[line_start(start - 1)..start]) {
        start = line_start(start - 1);
    }
    start..end
}
