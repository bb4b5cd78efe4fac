//! A file of tests in which each test is followed by copies of itself, each with one value changed.

use std::ops::Range;

use anyhow::Result;
use casebook_course::tree::{self, Tree};
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::home::Home;
use casebook_rust::adopted::{self, INSIDE_TESTS};
use casebook_rust::source::modules_of;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Item, ItemFn, Lit, Token};

use crate::languages::ControlFile;
use crate::languages::rust::syntax;

/// Each control is one more process for each submission that needs them.
const MOST_FOR_A_TEST: usize = 40;

/// Makes the controls for the tests that a table names as `file`, and gives the name by which they are run.
pub(crate) fn of(home: &Home, file: &str, sources: &Tree) -> Result<(String, Vec<ControlFile>)> {
    let folder = home.relative(&home.dir);
    if (home.conventions.tests.is_a_root)(file) {
        let candidate = home.conventions.folder_of(CANDIDATE);
        let author = adopted::tests_alone(&tree::under(sources, &format!("{folder}/{candidate}")));
        let copy = |path: &String| {
            let modules: String = modules_of(path).iter().map(|name| format!("{name}::")).collect();
            let copied = ControlFile::named(format!("{candidate}{path}"), format!("{candidate}{path}"));
            filled(copied, &modules, &tree::text_of(&author, path)?)
        };
        return Ok((
            file.to_owned(),
            author.keys().filter(|path| path.ends_with(".rs")).map(copy).collect::<Result<_>>()?,
        ));
    }
    let stem = file.trim_end_matches(".rs");
    let (name, modules) = match stem.strip_prefix(&format!("{INSIDE_TESTS}/")).filter(|_| home.conventions.is_adopted())
    {
        Some(module) => (file.to_owned(), format!("{}::", module.replace('-', "_"))),
        // It lies beside the original, so that it finds the same modules.
        None => (format!("{stem}.controls.rs"), String::new()),
    };
    let copied = ControlFile::named(name.clone(), file.to_owned());
    Ok((name, vec![filled(copied, &modules, &tree::text_of(sources, &format!("{folder}/{file}"))?)?]))
}

/// The tests of `text` are in these `modules`, which end in `::`.
fn filled(mut copied: ControlFile, modules: &str, text: &str) -> Result<ControlFile> {
    let file = syntax::parse(&copied.original, text)?;
    let mut everything = Values::default();
    everything.visit_file(&file);
    let mut tests = Vec::new();
    find_tests(&file.items, modules, &mut tests);
    let line_at = |offset: usize| 1 + text[..offset].matches('\n').count();
    let mut done = 0;
    for (modules, test) in tests {
        let whole = test.span().byte_range();
        let name_end = test.sig.ident.span().byte_range().end;
        copied.push(&text[done..whole.end], line_at(done));
        done = whole.end;
        let mut values = Values::default();
        values.visit_block(&test.block);
        for (number, (range, changed)) in values.changes(&everything).into_iter().take(MOST_FOR_A_TEST).enumerate() {
            let suffix = format!("__{number}");
            let parts =
                [&text[whole.start..name_end], &suffix, &text[name_end..range.start], &changed, &text[range.end..done]];
            copied.push(&parts.concat(), line_at(whole.start));
            let name = format!("{modules}{}", test.sig.ident);
            copied.add_control(name.clone(), name + &suffix);
        }
    }
    copied.push(&text[done..], line_at(done));
    Ok(copied)
}

/// A test that asks for a panic is left out, since no assertion has to hold in it.
fn find_tests<'a>(items: &'a [Item], modules: &str, found: &mut Vec<(String, &'a ItemFn)>) {
    let has = |function: &ItemFn, name: &str| {
        function.attrs.iter().any(|attribute| attribute.path().segments.last().is_some_and(|last| last.ident == name))
    };
    for item in items {
        match item {
            Item::Fn(function) if has(function, "test") && !has(function, "should_panic") => {
                found.push((modules.to_owned(), function));
            }
            Item::Mod(module) => {
                let inner = module.content.as_ref().map(|(_, items)| items.as_slice()).unwrap_or_default();
                find_tests(inner, &format!("{modules}{}::", module.ident), found);
            }
            _ => {}
        }
    }
}

/// The values in some code that can be changed without changing a type.
#[derive(Default)]
struct Values {
    /// This holds each literal's place, and another literal of its type.
    literals: Vec<(Range<usize>, String)>,
    variants: Vec<Variant>,
}

/// A use of a variant that holds nothing, such as `Light::Red`.
struct Variant {
    owner: String,
    name: String,
    place: Range<usize>,
}

impl Values {
    fn changes(self, everything: &Self) -> Vec<(Range<usize>, String)> {
        let swap = |variant: Variant| {
            let other = everything.variants.iter().find(|it| it.owner == variant.owner && it.name != variant.name)?;
            Some((variant.place, other.name.clone()))
        };
        self.literals.into_iter().chain(self.variants.into_iter().filter_map(swap)).collect()
    }
}

impl<'a> Visit<'a> for Values {
    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Lit(it) => self.literals.extend(another(&it.lit).map(|other| (it.lit.span().byte_range(), other))),
            Expr::Path(it) => self.variants.extend(variant(&it.path)),
            // A function's name is no value, and an array's length is part of its type.
            Expr::Call(call) => call.args.iter().for_each(|argument| self.visit_expr(argument)),
            Expr::Repeat(repeat) => self.visit_expr(&repeat.expr),
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        // What follows these arguments is a message.
        let count = match call.path.segments.last().map(|last| last.ident.to_string()).as_deref() {
            Some("assert") => 1,
            Some("assert_eq" | "assert_ne") => 2,
            Some("vec") => usize::MAX,
            _ => return,
        };
        for argument in
            call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).iter().flatten().take(count)
        {
            Visit::visit_expr(self, argument);
        }
    }

    fn visit_attribute(&mut self, _: &'a syn::Attribute) {}

    fn visit_type(&mut self, _: &'a syn::Type) {}

    fn visit_generic_argument(&mut self, _: &'a syn::GenericArgument) {}

    fn visit_pat(&mut self, _: &'a syn::Pat) {}
}

fn variant(path: &syn::Path) -> Option<Variant> {
    let mut idents = path.segments.iter().rev().map(|segment| &segment.ident);
    let last = idents.next()?;
    let name = last.to_string();
    // Constants of one owner may differ in type.
    let is_camel_case = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    let owner = idents.next()?.to_string();
    is_camel_case.then(|| Variant { owner, name, place: last.span().byte_range() })
}

fn another(literal: &Lit) -> Option<String> {
    Some(match literal {
        Lit::Str(text) => format!("{:?}", format!("x{}", text.value())),
        Lit::Char(letter) => if letter.value() == 'x' { "'y'" } else { "'x'" }.to_owned(),
        Lit::Byte(byte) => format!("{}u8", byte.value() ^ 1),
        Lit::Bool(truth) => (!truth.value).to_string(),
        // Going down keeps a number within its type, and 1 goes up so that nothing comes to be divided by zero.
        Lit::Int(number) => {
            let value: u128 = number.base10_parse().ok()?;
            format!("{}{}", if value < 2 { value + 1 } else { value - 1 }, number.suffix())
        }
        Lit::Float(number) => format!("{:?}{}", number.base10_parse::<f64>().ok()? / 2.0 + 1.25, number.suffix()),
        _ => return None,
    })
}
