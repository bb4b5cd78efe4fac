//! Edits to Rust sources that leave all the rest of the text as it is.

use std::ops::Range;

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Item, Meta, Token};

pub(crate) fn parse(path: &str, text: &str) -> Result<syn::File> {
    syn::parse_file(text)
        .map_err(|error| anyhow!("{path}:{}: cannot read this Rust: {error}", error.span().start().line))
}

pub(crate) fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// `word` must be in snake case.
pub(crate) fn is_keyword(word: &str) -> bool {
    // The 2024 edition reserves `gen`, and syn still takes it.
    syn::parse_str::<syn::Ident>(word).is_err() || word == "gen"
}

pub(crate) fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| match attribute.path().is_ident("cfg") {
        true => attribute.parse_args().is_ok_and(|condition| needs_test(&condition)),
        false => attribute.path().segments.last().is_some_and(|segment| segment.ident == "test"),
    })
}

/// Says whether a `cfg` condition holds only under `cargo test`.
fn needs_test(condition: &Meta) -> bool {
    let Meta::List(list) = condition else { return condition.path().is_ident("test") };
    let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).unwrap_or_default();
    (list.path.is_ident("all") && parts.iter().any(needs_test))
        || (list.path.is_ident("any") && parts.iter().all(needs_test))
}

/// Puts other names in the `use` line of `harness!`.
pub(crate) fn with_implementations(path: &str, text: &str, names: &[&str]) -> Result<String> {
    let mut line = harness(path, text)?.into_iter().take_while(|token| token.to_string() != ";");
    let list = line.find_map(|token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group.span().byte_range()),
        _ => None,
    });
    let list = list.with_context(|| format!("{path} has no `harness!` that starts `use CRATE::{{..., repaired}}`"))?;
    Ok(format!("{}{{{}}}{}", &text[..list.start], names.join(", "), &text[list.end..]))
}

/// Replaces the lines of `harness!` that start with `word`, such as `proposals`, by one that lists `names`, if any.
///
/// The author's own order, grouping and remarks on such lines go.
pub(crate) fn with_listed(path: &str, text: &str, word: &str, names: &[&str]) -> Result<String> {
    let tokens = harness(path, text)?;
    let ends_an_item = |token: &TokenTree| matches!(token, TokenTree::Group(_)) || token.to_string() == ";";
    let starts =
        (0..tokens.len()).filter(|&at| tokens[at].to_string() == word && (at == 0 || ends_an_item(&tokens[at - 1])));
    let mut text = text.to_owned();
    let starts = starts.collect::<Vec<_>>();
    for &at in starts.iter().rev() {
        let end = tokens[at..].iter().find(|token| token.to_string() == ";").unwrap_or(&tokens[at]);
        let item = with_its_comments(&text, tokens[at].span().byte_range().start..end.span().byte_range().end);
        let line = format!("    {word} {};\n", names.join(", "));
        text.replace_range(item, if at == starts[0] && !names.is_empty() { &line } else { "" });
    }
    Ok(text)
}

fn harness(path: &str, text: &str) -> Result<Vec<TokenTree>> {
    let tokens = parse(path, text)?.items.into_iter().find_map(|item| {
        let Item::Macro(call) = item else { return None };
        call.mac.path.segments.last().filter(|segment| segment.ident == "harness")?;
        Some(call.mac.tokens)
    });
    Ok(tokens.into_iter().flatten().collect())
}

/// Removes the declarations of `modules`, and every test. Their comments go with them.
pub(crate) fn without_modules_and_tests(path: &str, text: &str, modules: &[String]) -> Result<String> {
    without(path, Unwanted { text, modules, word: None, ranges: Vec::new() })
}

/// Removes the items whose code has `word` in it, such as a function or a `use`.
pub(crate) fn without_items_naming(path: &str, text: &str, word: &str) -> Result<String> {
    without(path, Unwanted { text, modules: &[], word: Some(word), ranges: Vec::new() })
}

fn without(path: &str, mut unwanted: Unwanted) -> Result<String> {
    let file = parse(path, unwanted.text)?;
    if is_for_tests(&file.attrs) {
        return Ok(String::new());
    }
    unwanted.visit_file(&file);
    let mut text = unwanted.text.to_owned();
    for item in unwanted.ranges.into_iter().rev() {
        text.replace_range(with_its_comments(&text, item), "");
    }
    Ok(text)
}

struct Unwanted<'a> {
    text: &'a str,
    modules: &'a [String],
    word: Option<&'a str>,
    ranges: Vec<Range<usize>>,
}

impl Unwanted<'_> {
    fn has_word(&self, node: &impl Spanned) -> bool {
        self.word.is_some_and(|word| self.text.get(range(node)).is_some_and(|source| mentions(source, word) > 0))
    }

    /// Takes `node` if it is for tests, and else looks inside it.
    fn consider<T: Spanned>(&mut self, node: &T, look_inside: impl FnOnce(&mut Self, &T)) {
        // syn has no one way to ask any node for its attributes.
        let leading = |input: ParseStream| {
            let attributes = Attribute::parse_outer(input)?;
            input.parse::<TokenStream>()?;
            Ok(attributes)
        };
        match self.text.get(range(node)).and_then(|source| leading.parse_str(source).ok()) {
            Some(attributes) if is_for_tests(&attributes) => self.ranges.push(range(node)),
            _ => look_inside(self, node),
        }
    }
}

impl Visit<'_> for Unwanted<'_> {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module)
                if self.modules.iter().any(|name| module.ident == name) || is_for_tests(&module.attrs) =>
            {
                self.ranges.push(range(item));
            }
            _ if !matches!(item, Item::Mod(_) | Item::Impl(syn::ItemImpl { trait_: None, .. }))
                && self.has_word(item) =>
            {
                self.ranges.push(range(item));
            }
            _ => self.consider(item, |this, item| visit::visit_item(this, item)),
        }
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        match self.has_word(item) {
            true => self.ranges.push(range(item)),
            false => self.consider(item, |this, item| visit::visit_impl_item(this, item)),
        }
    }

    fn visit_trait_item(&mut self, item: &syn::TraitItem) {
        self.consider(item, |this, item| visit::visit_trait_item(this, item));
    }

    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        self.consider(statement, |this, statement| visit::visit_stmt(this, statement));
    }
}

/// Names a source's own `pub fn`s.
pub(crate) fn public_functions(path: &str, text: &str) -> Result<Vec<String>> {
    let names = parse(path, text)?.items.into_iter().filter_map(|item| match item {
        Item::Fn(function) if matches!(function.vis, syn::Visibility::Public(_)) => {
            Some(function.sig.ident.to_string())
        }
        _ => None,
    });
    Ok(names.collect())
}

/// Counts how often `name` stands in a source's code, comments and strings aside.
pub(crate) fn mentions(text: &str, name: &str) -> usize {
    fn count(tokens: TokenStream, name: &str) -> usize {
        let in_token = |token| match token {
            TokenTree::Group(group) => count(group.stream(), name),
            TokenTree::Ident(word) => usize::from(word == name),
            _ => 0,
        };
        tokens.into_iter().map(in_token).sum()
    }
    text.parse().map_or(0, |tokens| count(tokens, name))
}

/// Grows `item` to its whole lines and the `//` comments right above, unless other code shares those lines.
fn with_its_comments(text: &str, item: Range<usize>) -> Range<usize> {
    let line_start = |offset: usize| text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let is_comment = |line: &str| line.trim().starts_with("//") && !line.trim().starts_with("//!");
    let end = text[item.end..].find('\n').map_or(text.len(), |length| item.end + length + 1);
    let mut start = line_start(item.start);
    let after = &text[item.end..end];
    if !text[start..item.start].trim().is_empty() || !(after.trim().is_empty() || is_comment(after)) {
        return item;
    }
    while start > 0 && is_comment(&text[line_start(start - 1)..start]) {
        start = line_start(start - 1);
    }
    start..end
}
