//! Parts a module's tokens into items, and tells which of them are for tests.

use std::ops::Range;

use super::tokens::{Token, flattened};

/// One item, with its attributes and doc comments.
pub(crate) struct Item<'a> {
    pub tokens: &'a [Token],
    /// This many of its tokens are those of its attributes.
    attribute_tokens: usize,
}

/// Lists the items among a module's `tokens`. The module's own attributes are none.
pub(crate) fn items(mut tokens: &[Token]) -> Vec<Item<'_>> {
    let mut items = Vec::new();
    while !tokens.is_empty() {
        if let [hash, bang, group, rest @ ..] = tokens
            && hash.is("#")
            && bang.is("!")
            && group.is("[")
        {
            tokens = rest;
            continue;
        }
        let attribute_tokens = 2 * tokens.chunks(2).take_while(|pair| starts_an_attribute(pair)).count();
        let (own, rest) = tokens.split_at(attribute_tokens + length(&tokens[attribute_tokens..]));
        items.push(Item { tokens: own, attribute_tokens });
        tokens = rest;
    }
    items
}

fn starts_an_attribute(tokens: &[Token]) -> bool {
    matches!(tokens, [hash, group, ..] if hash.is("#") && group.is("["))
}

/// Counts the tokens of the item that `tokens` begin with. One that lacks its `;` ends before the next attribute.
fn length(tokens: &[Token]) -> usize {
    let mut needs_a_semicolon = false;
    for (at, token) in tokens.iter().enumerate() {
        if at > 0 && starts_an_attribute(&tokens[at..]) && !tokens[at - 1].is("<") && !tokens[at - 1].is(",") {
            return at;
        }
        if token.is(";") || token.is("{") && !needs_a_semicolon {
            return at + 1;
        }
        let is_a_value = (token.is("const") || token.is("static")) && !tokens[..at].iter().any(is_a_block_keyword);
        needs_a_semicolon = (needs_a_semicolon || is_a_value || token.is("use") && at < 3) && !token.is("fn");
    }
    tokens.len()
}

/// After one of these, `const` and `'static` are parts of a signature.
fn is_a_block_keyword(token: &Token) -> bool {
    ["fn", "impl", "struct", "enum", "trait", "union"].contains(&token.text.as_str())
}

impl<'a> Item<'a> {
    pub(crate) fn range(&self) -> Range<usize> {
        self.tokens[0].range.start..self.tokens[self.tokens.len() - 1].range.end
    }

    fn attributes(&self) -> impl Iterator<Item = &'a [Token]> {
        self.tokens[..self.attribute_tokens].chunks(2).map(|pair| pair[1].inner.as_slice())
    }

    /// Gives the name that follows `keyword`, as `mod` or `fn`.
    pub(crate) fn name_after(&self, keyword: &str) -> Option<&'a str> {
        let mut pairs = self.tokens[self.attribute_tokens..].windows(2);
        pairs.find(|pair| pair[0].is(keyword) && pair[1].is_word()).map(|pair| pair[1].name())
    }

    /// Gives its keyword and the one name that it declares, if it is a function, a value, a macro, a module or a `use`.
    pub(crate) fn declared(&self) -> Option<(&'a str, &'a str)> {
        let is_filler = |token: &&Token| ["pub", "(", "async", "unsafe", "mut", "!"].contains(&token.text.as_str());
        let words: Vec<_> = self.tokens[self.attribute_tokens..].iter().filter(|it| !is_filler(it)).collect();
        let (keyword, name) = match words[..] {
            [first, keyword, name, ..] if first.is("const") && keyword.is("fn") => (keyword, name),
            [keyword, .., name, _] if keyword.is("use") => (keyword, name),
            [keyword, name, ..] => (keyword, name),
            _ => return None,
        };
        let is_known = ["fn", "const", "static", "macro_rules", "mod", "use"].contains(&keyword.text.as_str());
        (is_known && name.is_word()).then(|| (keyword.text.as_str(), name.name()))
    }

    pub(crate) fn is_public(&self) -> bool {
        self.tokens.get(self.attribute_tokens).is_some_and(|first| first.is("pub"))
    }

    /// Gives the name of the macro that it is a call of.
    pub(crate) fn called_macro(&self) -> Option<&'a str> {
        let mut pairs =
            self.tokens[self.attribute_tokens..].windows(2).take_while(|it| it[0].is_word() || it[0].is(":"));
        pairs.find(|pair| pair[1].is("!") && !pair[0].is("macro_rules")).map(|pair| pair[0].name())
    }

    /// Lists the names that it mentions, with those that a format string captures.
    pub(crate) fn mentions(&self) -> Vec<&'a str> {
        let mut names = Vec::new();
        for token in flattened(self.tokens) {
            names.extend(token.text.split('{').skip(1).filter_map(|rest| rest.split(['}', ':']).next()));
            if token.is_word() {
                names.push(token.name());
            }
        }
        names
    }

    /// Gives the name and the braces of a module that is written out here.
    pub(crate) fn inline_module(&self) -> Option<(&'a str, &'a Token)> {
        Some((self.name_after("mod")?, self.tokens.last().filter(|last| last.is("{"))?))
    }

    /// Says whether it has `#[test]`, or an attribute such as `#[tokio::test]`.
    pub(crate) fn is_a_test(&self) -> bool {
        let is_test = |attribute: &[Token]| {
            attribute.iter().take_while(|it| it.is_word() || it.is(":")).last().is_some_and(|last| last.is("test"))
        };
        self.attributes().any(is_test)
    }

    /// Says whether it is a test, is compiled only for tests, or is the usual module of tests.
    pub(crate) fn is_for_tests(&self) -> bool {
        let is_the_usual_module = self.inline_module().is_some_and(|(name, braces)| {
            let opens_with_the_condition =
                matches!(&braces.inner[..], [_, bang, it, ..] if bang.is("!") && needs_test(&it.inner));
            opens_with_the_condition
                || ["tests", "test"].contains(&name) && items(&braces.inner).iter().any(Item::is_a_test)
        });
        self.is_a_test() || self.attributes().any(needs_test) || is_the_usual_module
    }

    /// Spells it without its layout and its plain comments, so that two items can be compared.
    pub(crate) fn spelled(&self) -> String {
        spelled(self.tokens)
    }
}

fn spelled(tokens: &[Token]) -> String {
    tokens.iter().map(|token| format!("{} {}.", token.text, spelled(&token.inner))).collect()
}

/// Says whether an attribute is `cfg(test)`, or `cfg(all(test, …))`.
fn needs_test(attribute: &[Token]) -> bool {
    let [name, condition] = attribute else { return false };
    name.is("cfg")
        && match &condition.inner[..] {
            [only] => only.is("test"),
            [all, parts] => all.is("all") && parts.inner.iter().any(|part| part.is("test")),
            _ => false,
        }
}
