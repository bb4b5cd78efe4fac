//! Finds the modules and included files of a Rust source, and cuts code out of it.

use std::collections::BTreeSet;
use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree};

use crate::languages::rust::syntax::range;

/// A `mod`, or an item that includes a file.
pub(crate) struct Module {
    /// An included file goes by its file's name.
    pub name: String,
    pub place: Range<usize>,
    /// It stands in these modules of the same source.
    pub(crate) within: Vec<String>,
    /// Other code would reach it by this word.
    pub word: Option<String>,
}

pub(crate) fn in_source(file: &syn::File) -> Vec<Module> {
    let mut finder = Finder::default();
    finder.visit_file(file);
    finder.found
}

#[derive(Default)]
struct Finder<'a> {
    items: Vec<&'a Item>,
    found: Vec<Module>,
}

impl Finder<'_> {
    /// Notes the innermost item.
    fn note(&mut self, name: String) {
        let Some((item, outer)) = self.items.split_last() else { return };
        let within = outer.iter().filter(|it| matches!(it, Item::Mod(_))).filter_map(|it| name_of(it)).collect();
        self.found.push(Module { name, place: range(item), within, word: name_of(item) });
    }
}

impl<'a> Visit<'a> for Finder<'a> {
    fn visit_item(&mut self, item: &'a Item) {
        self.items.push(item);
        if let Item::Mod(module) = item {
            self.note(module.ident.to_string());
        }
        visit::visit_item(self, item);
        self.items.pop();
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        let name = call.path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default();
        if ["include", "include_str", "include_bytes"].contains(&&*name) {
            let path = call.parse_body::<syn::LitStr>().map_or(name, |path| path.value());
            self.note(path.rsplit('/').next().unwrap_or_default().to_owned());
        }
    }

    /// A documentation comment may be an included README.
    fn visit_attribute(&mut self, _: &'a Attribute) {}
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(it) => &it.ident,
        Item::Enum(it) => &it.ident,
        Item::Fn(it) => &it.sig.ident,
        Item::Macro(it) => it.ident.as_ref()?,
        Item::Mod(it) => &it.ident,
        Item::Static(it) => &it.ident,
        Item::Struct(it) => &it.ident,
        Item::Trait(it) => &it.ident,
        Item::Type(it) => &it.ident,
        _ => return None,
    };
    Some(name.to_string())
}

/// The names of code that is gone.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Gone {
    /// These count only at the start or in the middle of a path, since a variable may have the same name.
    pub(crate) modules: BTreeSet<String>,
    pub items: BTreeSet<String>,
}

impl Gone {
    pub(crate) fn is_named_in(&self, source: &str) -> bool {
        source.parse().is_ok_and(|tokens| self.is_among(tokens))
    }

    fn is_among(&self, tokens: TokenStream) -> bool {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let is_colon = |at: usize| matches!(tokens.get(at), Some(TokenTree::Punct(it)) if it.as_char() == ':');
        tokens.iter().enumerate().any(|(at, token)| match token {
            TokenTree::Group(group) => self.is_among(group.stream()),
            TokenTree::Ident(word) => {
                let word = word.to_string();
                self.items.contains(&word) || self.modules.contains(&word) && is_colon(at + 1) && is_colon(at + 2)
            }
            _ => false,
        })
    }
}

/// Finds the items and the imports that name what is gone.
pub(crate) struct Dependents<'a> {
    pub text: &'a str,
    pub gone: &'a Gone,
    /// These modules stay whole.
    pub kept: &'a [String],
    pub places: Vec<Range<usize>>,
    /// These names are gone once those places are cut.
    pub names: Vec<String>,
}

impl Dependents<'_> {
    /// `place` is what has to go if all of `tree` does.
    fn visit_import(&mut self, tree: &UseTree, place: Range<usize>) {
        let is_gone = |name: &syn::Ident| {
            [&self.gone.modules, &self.gone.items].iter().any(|names| names.contains(&name.to_string()))
        };
        match tree {
            UseTree::Path(syn::UsePath { ident, .. })
            | UseTree::Name(syn::UseName { ident })
            | UseTree::Rename(syn::UseRename { ident, .. })
                if is_gone(ident) =>
            {
                self.places.push(place);
                self.names.extend(imported_by(tree));
            }
            UseTree::Path(path) => self.visit_import(&path.tree, place),
            UseTree::Group(group) => {
                for pair in group.items.pairs() {
                    let entry = range(pair.value());
                    let end = pair.punct().map_or(entry.end, |comma| range(comma).end);
                    self.visit_import(pair.value(), entry.start..end);
                }
            }
            _ => {}
        }
    }

    fn is_dependent(&self, node: &impl Spanned) -> bool {
        self.text.get(range(node)).is_some_and(|source| self.gone.is_named_in(source))
    }
}

impl Visit<'_> for Dependents<'_> {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if self.kept.iter().any(|name| module.ident == name) => {}
            Item::Mod(_) | Item::Impl(syn::ItemImpl { trait_: None, .. }) => visit::visit_item(self, item),
            Item::Use(import) => self.visit_import(&import.tree, range(item)),
            _ if self.is_dependent(item) => {
                self.places.push(range(item));
                self.names.extend(name_of(item));
            }
            _ => {}
        }
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if self.is_dependent(method) {
            self.places.push(range(method));
            self.names.push(method.sig.ident.to_string());
        }
    }
}

fn imported_by(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => imported_by(&path.tree),
        UseTree::Name(name) if name.ident != "self" => vec![name.ident.to_string()],
        UseTree::Rename(rename) if rename.rename != "_" => vec![rename.rename.to_string()],
        UseTree::Group(group) => group.items.iter().flat_map(imported_by).collect(),
        _ => Vec::new(),
    }
}

/// `places` are in order, and do not overlap.
pub(crate) fn without(text: &str, places: &[Range<usize>]) -> String {
    let mut text = text.to_owned();
    places.iter().rev().for_each(|place| text.replace_range(place.clone(), ""));
    text
}
