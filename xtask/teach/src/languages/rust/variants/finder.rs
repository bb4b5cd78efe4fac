//! Walks a source file for the places where a small change makes it wrong.

use std::ops::Range;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, Pat, RangeLimits, Signature, Stmt, Token, UnOp};

use super::changes;
use crate::languages::Edit;
use crate::languages::rust::syntax::{is_for_tests, range};

pub(crate) fn edits(file: &syn::File, text: &str) -> Vec<Edit> {
    let mut finder = Finder { text, function: String::new(), in_macro: false, statement: 0..0, edits: Vec::new() };
    finder.visit_file(file);
    finder.edits
}

struct Finder<'a> {
    text: &'a str,
    function: String,
    in_macro: bool,
    /// The current statement consists of the expression in this range.
    statement: Range<usize>,
    edits: Vec<Edit>,
}

impl Finder<'_> {
    fn add(&mut self, kind: &'static str, span: Range<usize>, replacement: impl Into<String>) {
        self.edits.push(Edit { kind, function: self.function.clone(), span, replacement: replacement.into() });
    }

    fn function(&mut self, attributes: &[Attribute], signature: &Signature, body: &Block) {
        if is_for_tests(attributes) {
            return;
        }
        let outer = std::mem::replace(&mut self.function, signature.ident.to_string());
        for constant in changes::constants(&signature.output) {
            self.add("return a constant", range(body), *constant);
        }
        self.visit_block(body);
        self.function = outer;
    }

    fn negate(&mut self, condition: &Expr) {
        let text = &self.text[range(condition)];
        // Other changes turn a comparison or a `!` round already, and a `let` cannot be negated.
        let is_covered = match condition {
            Expr::Unary(_) => true,
            Expr::Binary(binary) => ["==", "!=", "<=", ">="].contains(&&self.text[range(&binary.op)]),
            _ => false,
        };
        if !is_covered && !text.split_whitespace().any(|word| word == "let") {
            self.add("negate a condition", range(condition), format!("!({text})"));
        }
    }

    fn method_call(&mut self, call: &syn::ExprMethodCall) {
        let name = call.method.to_string();
        if !changes::CONVERSIONS.contains(&&*name) && range(call) != self.statement {
            self.add("drop a call", range(&call.receiver).end..range(call).end, "");
        }
        for sibling in changes::siblings(&name) {
            self.add("swap a method", range(&call.method), sibling);
        }
    }

    /// Swaps a method that is named by its path, as in `.map(str::trim)`. A single name may be a variable.
    fn method_path(&mut self, path: &syn::Path) {
        let Some(method) = path.segments.iter().skip(1).last() else { return };
        for sibling in changes::siblings(&method.ident.to_string()) {
            self.add("swap a method", range(&method.ident), sibling);
        }
    }

    fn range_ends(&mut self, ends: &syn::ExprRange) {
        let is_computed = |end: &&Expr| !matches!(end, Expr::Lit(_));
        if let Some(start) = ends.start.as_deref().filter(is_computed) {
            self.add("move a range's end", range(start), format!("{} + 1", &self.text[range(start)]));
        }
        if let Some(end) = ends.end.as_deref().filter(is_computed) {
            let (other, step) =
                if matches!(ends.limits, RangeLimits::HalfOpen(_)) { ("..=", '-') } else { ("..", '+') };
            self.add("move a range's end", range(&ends.limits), other);
            self.add("move a range's end", range(end), format!("{} {step} 1", &self.text[range(end)]));
        }
    }
}

fn is_unseen(call: &syn::Macro) -> bool {
    changes::UNSEEN_MACROS.iter().any(|name| call.path.is_ident(name))
}

fn is_hint(name: &syn::Ident) -> bool {
    changes::HINTS.iter().any(|hint| name == hint)
}

impl<'ast> Visit<'ast> for Finder<'_> {
    fn visit_attribute(&mut self, _: &Attribute) {}

    fn visit_type(&mut self, _: &syn::Type) {}

    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        if !is_for_tests(&module.attrs) {
            visit::visit_item_mod(self, module);
        }
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.function(&function.attrs, &function.sig, &function.block);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.function(&function.attrs, &function.sig, &function.block);
    }

    fn visit_stmt(&mut self, statement: &'ast Stmt) {
        let has_only_effects = match statement {
            Stmt::Expr(Expr::MethodCall(call), _) if call.method == "reserve" => return,
            Stmt::Expr(Expr::If(branch), None) => branch.else_branch.is_none(),
            Stmt::Expr(expression, end) => end.is_some() || matches!(expression, Expr::ForLoop(_) | Expr::While(_)),
            Stmt::Macro(call) => call.semi_token.is_some() && !is_unseen(&call.mac),
            _ => false,
        };
        if has_only_effects {
            self.add("delete a statement", range(statement), "");
        }
        if let Stmt::Expr(expression, Some(_)) = statement {
            self.statement = range(expression);
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'ast Expr) {
        match expression {
            Expr::MethodCall(call) if is_hint(&call.method) => return self.visit_expr(&call.receiver),
            Expr::MethodCall(call) => self.method_call(call),
            Expr::Call(call) => {
                let Expr::Path(called) = &*call.func else { return visit::visit_expr(self, expression) };
                if called.path.segments.last().is_some_and(|last| is_hint(&last.ident)) {
                    return;
                }
            }
            Expr::Path(named) => self.method_path(&named.path),
            Expr::Binary(binary) => {
                for operator in changes::operators(&self.text[range(&binary.op)]) {
                    self.add("change an operator", range(&binary.op), *operator);
                }
            }
            Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => {
                self.add("change an operator", range(&unary.op), "");
            }
            Expr::If(syn::ExprIf { cond, .. }) | Expr::While(syn::ExprWhile { cond, .. }) => self.negate(cond),
            Expr::Range(ends) => self.range_ends(ends),
            Expr::Continue(next) => self.add("change a jump", range(&next.continue_token), "break"),
            Expr::Match(choice) if choice.arms.last().is_some_and(|last| matches!(last.pat, Pat::Wild(_))) => {
                choice.arms.iter().rev().skip(1).for_each(|arm| self.add("delete an arm", range(arm), ""));
            }
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    fn visit_pat_guard(&mut self, guarded: &'ast syn::PatGuard) {
        self.negate(&guarded.guard);
        visit::visit_pat_guard(self, guarded);
    }

    fn visit_expr_lit(&mut self, literal: &syn::ExprLit) {
        for other in changes::literals(&literal.lit, self.in_macro) {
            self.add("change a literal", range(&literal.lit), other);
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if is_unseen(call) {
            return;
        }
        let outer = std::mem::replace(&mut self.in_macro, true);
        let listed = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).map(Vec::from_iter);
        let repeated = || call.parse_body_with(Punctuated::<Expr, Token![;]>::parse_terminated).map(Vec::from_iter);
        listed.or_else(|_| repeated()).iter().flatten().for_each(|argument| self.visit_expr(argument));
        self.in_macro = outer;
    }
}
