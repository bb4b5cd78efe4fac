//! The modules that only another system compiles. The compiler here never read them, but a student's will.

use std::path::{Path, PathBuf};

use anyhow::Result;
use casebook_course::tree::{self, Tree};
use proc_macro2::{TokenStream, TokenTree};
use syn::{Attribute, Item, Meta};

use crate::languages::rust::syntax;

/// The modules of a file with one of these names lie beside it.
const FOLDER_OWNERS: &[&str] = &["mod", "lib", "main", "build", "cases"];

/// Reads the missing files that `sources` declare as modules for some system, and the modules of those.
pub(crate) fn modules(root: &Path, sources: &Tree) -> Result<Tree> {
    let mut found = Tree::new();
    let mut waiting = Vec::new();
    for (path, bytes) in sources {
        waiting.extend(declared_by(&root.join(path), bytes, false));
    }
    while let Some(file) = waiting.pop() {
        for (path, bytes) in tree::read(root, [file])? {
            if !sources.contains_key(&path) && !found.contains_key(&path) {
                waiting.extend(declared_by(&root.join(&path), &bytes, true));
                found.insert(path, bytes);
            }
        }
    }
    Ok(found)
}

/// `is_for_a_system` says whether the whole file is. A file that is no Rust declares nothing.
fn declared_by(file: &Path, bytes: &[u8], is_for_a_system: bool) -> Vec<PathBuf> {
    let Ok(parsed) = syn::parse_file(&String::from_utf8_lossy(bytes)) else { return Vec::new() };
    let beside = file.parent().unwrap_or(file);
    let owns_its_folder = file.file_stem().is_some_and(|stem| FOLDER_OWNERS.iter().any(|owner| stem == *owner));
    let folder = if owns_its_folder { beside.to_owned() } else { file.with_extension("") };
    declared_among(&parsed.items, &folder, beside, is_for_a_system)
}

/// Modules are in `folder`, unless a `path` attribute leads to them from `paths_from`.
fn declared_among(items: &[Item], folder: &Path, paths_from: &Path, is_for_a_system: bool) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for item in items {
        let Item::Mod(module) = item else { continue };
        if syntax::is_for_tests(&module.attrs) {
            continue;
        }
        let words: Vec<_> = module.attrs.iter().flat_map(words_of).collect();
        let is_for_a_system = is_for_a_system || words.iter().any(|word| names_a_system(word));
        let own = folder.join(module.ident.to_string().trim_start_matches("r#"));
        if let Some((_, inner)) = &module.content {
            files.extend(declared_among(inner, &own, &own, is_for_a_system));
        } else if is_for_a_system {
            let paths = words.windows(3).filter(|it| it[0] == "path" && it[1] == "=");
            files.extend(paths.map(|it| paths_from.join(it[2].trim_matches('"'))));
            if !module.attrs.iter().any(|attribute| attribute.path().is_ident("path")) {
                files.extend([own.with_extension("rs"), own.join("mod.rs")]);
            }
        }
    }
    files.retain(|file| file.is_file());
    files
}

fn names_a_system(word: &str) -> bool {
    ["windows", "unix"].contains(&word) || word.starts_with("target_")
}

/// Gives the tokens of a `cfg`, a `cfg_attr` or a `path`, without their brackets.
fn words_of(attribute: &Attribute) -> Vec<String> {
    match &attribute.meta {
        Meta::List(list) if list.path.is_ident("cfg") || list.path.is_ident("cfg_attr") => flat(list.tokens.clone()),
        Meta::NameValue(pair) if pair.path.is_ident("path") => match &pair.value {
            syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => {
                vec!["path".into(), "=".into(), path.value()]
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

fn flat(tokens: TokenStream) -> Vec<String> {
    let words = |token| match token {
        TokenTree::Group(group) => flat(group.stream()),
        other => vec![other.to_string()],
    };
    tokens.into_iter().flat_map(words).collect()
}
