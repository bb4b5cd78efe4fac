//! Turns the examples in a library's doc comments into a file of ordinary tests.
//!
//! Rustdoc would run the student's copy of each, and stable Rust has no way to build one without running it.

use casebook_course::tree::Tree;
use casebook_rust::source::modules_of;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::languages::rust::{syntax, tokens};

/// A fence with any other word holds another language, unless it also says `rust`.
const RUST_WORDS: &[&str] = &["", "rust", "should_panic", "no_run", "compile_fail", "test_harness", "standalone_crate"];

/// An item's name follows one of these.
const KEYWORDS: &[&str] = &["fn", "struct", "enum", "union", "trait", "type", "mod", "const", "static", "macro_rules"];

#[derive(Default)]
pub struct Doctests {
    library: String,
    /// Each has the name of its test, and that test's source.
    tests: Vec<(String, String)>,
    /// These name the examples that are not graded.
    pub notes: Vec<String>,
}

impl Doctests {
    /// `sources` are those of the crate called `library`, by paths from `src/`.
    pub fn of(library: &str, sources: &Tree) -> Self {
        let mut found = Self { library: library.to_owned(), ..Self::default() };
        let is_of_the_library = |path: &str| path.ends_with(".rs") && path != "main.rs" && !path.starts_with("bin/");
        for (path, bytes) in sources.iter().filter(|(path, _)| is_of_the_library(path)) {
            let stream = String::from_utf8_lossy(bytes).parse().unwrap_or_default();
            found.read(stream, path, modules_of(path).last().unwrap_or(&"top"));
        }
        found
    }

    pub fn source(&self) -> Option<String> {
        let tests: String = self.tests.iter().map(|(_, source)| format!("\n{source}")).collect();
        (!tests.is_empty()).then(|| {
            format!("//! The examples of the starter's doc comments.\n#![allow(unused, non_snake_case)]\n{tests}")
        })
    }

    /// Reads the doc comments among the items of the module called `module`.
    fn read(&mut self, stream: TokenStream, path: &str, module: &str) {
        let tokens: Vec<_> = stream.into_iter().collect();
        let mut lines = Vec::new();
        let mut is_inner = false;
        for (at, token) in tokens.iter().enumerate() {
            let marks_an_inner = matches!(token, TokenTree::Punct(sign) if sign.as_char() == '!');
            let is_of_an_attribute = match token {
                TokenTree::Group(group) => group.delimiter() == Delimiter::Bracket,
                other => ["#", "!"].contains(&&*other.to_string()),
            };
            let starts_an_outer =
                token.to_string() == "#" && tokens.get(at + 1).is_some_and(|it| matches!(it, TokenTree::Group(_)));
            if !lines.is_empty() && (!is_of_an_attribute || is_inner && starts_an_outer) {
                let item = if is_inner { None } else { item_name(&tokens[at..]) };
                self.add_examples(&unindented(&std::mem::take(&mut lines)), path, item.as_deref().unwrap_or(module));
            }
            is_inner = marks_an_inner || is_inner && !starts_an_outer;
            match token {
                TokenTree::Group(group) if is_of_an_attribute => lines.extend(self.doc_lines(group.stream(), path)),
                TokenTree::Group(group) => self.read(group.stream(), path, module),
                _ => {}
            }
        }
        self.add_examples(&unindented(&lines), path, module);
    }

    fn doc_lines(&mut self, attribute: TokenStream, path: &str) -> Vec<String> {
        match syn::parse2::<syn::MetaNameValue>(attribute).ok().filter(|it| it.path.is_ident("doc")).map(|it| it.value)
        {
            Some(syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. })) => {
                text.value().split('\n').map(str::to_owned).collect()
            }
            Some(_) => {
                self.notes.push(format!("any example in the docs that src/{path} includes from a file is not graded"));
                Vec::new()
            }
            None => Vec::new(),
        }
    }

    fn add_examples(&mut self, markdown: &str, path: &str, item: &str) {
        let mut open: Option<(String, String)> = None;
        for event in Parser::new(markdown) {
            match (event, &mut open) {
                (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(words))), _) => {
                    open = Some((words.to_string(), String::new()))
                }
                (Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)), _) => open = Some(Default::default()),
                (Event::Text(text), Some((_, code))) => *code += &text,
                (Event::End(TagEnd::CodeBlock), Some((words, code))) => {
                    self.add(&words.split([',', ' ', '\t']).collect::<Vec<_>>(), code, path, item);
                    open = None;
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, words: &[&str], code: &str, path: &str, item: &str) {
        let is_known =
            |word: &&str| RUST_WORDS.contains(word) || word.starts_with("edition") || word.starts_with("ignore");
        if !words.contains(&"rust") && !words.iter().all(is_known) && !words.contains(&"compile_fail") {
            return;
        }
        if let Some(word) = ["ignore", "compile_fail", "test_harness"].into_iter().find(|word| words.contains(word)) {
            self.notes.push(format!("the `{word}` example of `{item}` in src/{path} is not graded"));
            return;
        }
        let mut names = (1..).map(|number| format!("{item}_example_{number}"));
        let name = names.find(|name| self.tests.iter().all(|(other, _)| other != name)).unwrap_or_default();
        let attribute = if words.contains(&"should_panic") { "    #[should_panic]\n" } else { "" };
        let call = if words.contains(&"no_run") {
            ""
        } else {
            "assert_eq!(std::process::Termination::report(main()), std::process::ExitCode::SUCCESS);"
        };
        let (imports, program) = program(code);
        let uses_the_macros = imports.contains("macro_use") && imports.contains(&self.library);
        let imports = if uses_the_macros { format!("    use {}::*;\n", self.library) } else { String::new() };
        // The code is not indented, since that would change a text of several lines.
        let source = format!("#[test]\n{}fn {name}() {{\n{imports}{program}\n    {call}\n}}\n", attribute.trim_start());
        self.tests.push((name, source));
    }
}

fn item_name(tokens: &[TokenTree]) -> Option<String> {
    let head =
        tokens.iter().take_while(|token| !matches!(token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace));
    let words = head.map(ToString::to_string).take_while(|word| word != ";" && word != ",").filter(|word| word != "!");
    let mut from_the_keyword = words.skip_while(|word| !KEYWORDS.contains(&&**word));
    from_the_keyword
        .find(|word| !KEYWORDS.contains(&&**word) && !syntax::is_keyword(word))
        .map(|name| name.replace("r#", ""))
}

fn unindented(lines: &[String]) -> String {
    let indent = |line: &String| line.len() - line.trim_start_matches([' ', '\t']).len();
    let least = lines.iter().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    lines.iter().map(|line| format!("{}\n", line.get(least..).unwrap_or_default().trim_end_matches('\r'))).collect()
}

/// Gives an example's `extern crate` lines, and the rest as a program with a `main`, as rustdoc makes it.
fn program(code: &str) -> (String, String) {
    let mut imports = String::new();
    let mut body = String::new();
    for line in code.lines() {
        let line = match line.trim_start() {
            "#" => "",
            hidden => {
                hidden.strip_prefix("# ").or(hidden.strip_prefix('#').filter(|it| it.starts_with('#'))).unwrap_or(line)
            }
        };
        let is_for_a_crate =
            ["#![", "#[macro_use]", "extern crate "].iter().any(|start| line.trim_start().starts_with(start));
        *(if is_for_a_crate { &mut imports } else { &mut body }) += &format!("{line}\n");
    }
    let program = match body.trim_end() {
        whole if tokens::function_heads(whole).contains(&"fn main".to_owned()) => whole.to_owned(),
        fallible if fallible.ends_with("(())") => {
            format!("fn main() -> Result<(), impl std::fmt::Debug> {{\n{fallible}\n}}")
        }
        plain => format!("fn main() {{\n{plain}\n}}"),
    };
    (imports, program)
}
