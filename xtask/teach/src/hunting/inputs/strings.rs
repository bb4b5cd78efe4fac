//! Changes to strings, which keep the structure inside them: JSON, lines, parts, words and numbers.

use casebook_engine::value::Value;

use super::places::{self, HELD};
use super::random::{pick, pick_any};
use super::tokens::{numbers_by_token, tokens};
use super::values::Changer;

/// ASCII's whitespace comes first, and then Unicode's.
const SPACES: [&str; 14] = [
    " ", " ", "  ", "\t", "\n", "\r", "\r\n", "\u{b}", "\u{c}", "\u{85}", "\u{a0}", "\u{2003}", "\u{2028}", "\u{3000}",
];
/// These are control characters, and others that cannot be seen but are no whitespace.
const UNSEEN: [&str; 8] = ["\0", "\u{1}", "\u{1b}", "\u{1f}", "\u{7f}", "\u{9f}", "\u{200b}", "\u{feff}"];
const MARKS: &str = ".,;:!?#=-_+/\\*'\"`~0é€😀…\u{301}";
const WRAPPERS: [(&str, &str); 6] = [("\"", "\""), ("\"", "\""), ("'", "'"), ("`", "`"), ("[", "]"), ("(", ")")];
/// Each looks like the first, or becomes it when its case is changed.
const LOOK_ALIKES: [&str; 12] = [
    "k\u{212a}",
    "s\u{17f}ß",
    "i\u{130}\u{131}",
    "a\u{430}à",
    "e\u{435}é",
    "o\u{43e}0",
    "l1",
    "0０٠",
    "1１١",
    "-−–",
    "/\\",
    "=:",
];
const SEPARATORS: [char; 5] = ['\n', '/', ',', ';', ' '];

fn is_word(token: &str) -> bool {
    token.starts_with(char::is_alphanumeric)
}

/// Says whether a text is numbers between marks, as a date, a time or a version is.
fn has_fields(text: &str) -> bool {
    !text.contains(char::is_alphabetic) && tokens(text).iter().filter(|token| is_word(token)).count() > 1
}

impl Changer<'_> {
    pub(crate) fn string(&mut self, old: &str, path: &str) -> String {
        let other = self.example(path).and_then(|other| other.as_str().map(str::to_owned)).unwrap_or_default();
        if let Some(mut held) = places::held_json(old).filter(|_| self.rng.u8(..4) > 0) {
            self.change_within(&mut held, &format!("{path}{HELD}"));
            return held.to_string();
        }
        if has_fields(old) && self.rng.u8(..8) > 0 {
            return self.field_of(old, path);
        }
        let separator = SEPARATORS.into_iter().find(|separator| old.contains(*separator) || other.contains(*separator));
        match (self.rng.u8(..15), separator) {
            (12.., _) if !old.is_empty() => self.characters_of(old, path),
            (0..=2, Some(separator)) => self.parts(old, &other, separator, path),
            (0..=7, _) if !old.is_empty() => self.token_of(old, &other),
            _ => self.text(old),
        }
    }

    /// Changes one number, and keeps its width. The same field of other strings tells what it may be.
    fn field_of(&mut self, old: &str, path: &str) -> String {
        let mut all = tokens(old);
        let fields: Vec<_> = (0..all.len()).filter_map(|at| Some((at, all[at].parse::<i128>().ok()?))).collect();
        let Some((at, number)) = pick_any(self.rng, &fields) else { return self.text(old) };
        let field = |numbers: &Vec<Option<i128>>| *numbers.get(at)?;
        let beside: Vec<_> = self.scalars().iter().filter_map(|other| field(&numbers_by_token(other))).collect();
        let known = self.survey.sort(path).numbers_of_examples().iter().filter_map(field).chain([number]);
        let least = known.clone().min().unwrap_or(number);
        let most = known.max().unwrap_or(number);
        let width = all[at].len();
        let near = self.rng.i128(-1..=1);
        let new = match self.rng.u8(..8) {
            0 | 1 => pick_any(self.rng, &beside).unwrap_or(number).saturating_add(near),
            2 => number.saturating_add(near),
            3 | 4 => pick(self.rng, &[1, least, most, most]).saturating_add(self.rng.i128(-1..=3)),
            5 => self.rng.i128(least..=most),
            _ => self.integer(number, (0, 10_i128.saturating_pow(width as u32) - 1)),
        };
        all[at] = format!("{:0width$}", new.max(0));
        all.concat()
    }

    fn parts(&mut self, old: &str, other: &str, separator: char, path: &str) -> String {
        let split = |text: &str| text.split(separator).map(str::to_owned).collect::<Vec<_>>();
        let mut parts = split(old);
        if self.rng.u8(..3) == 0 {
            let part = self.rng.choice(&mut parts).expect("a split gives at least one part");
            *part = self.text(part);
        } else {
            self.list(&mut parts, &split(other), &mut |this, like| match like {
                Some(like) if !like.is_empty() => Some(this.token_of(like, other)),
                _ if this.rng.u8(..4) == 0 => Some(this.word()),
                _ => this.example(path).and_then(|example| pick_any(this.rng, &split(example.as_str()?))),
            });
        }
        parts.join(&separator.to_string())
    }

    /// Moves or replaces characters, and brings in none but those that the tables have at `path`. `old` is not empty.
    fn characters_of(&mut self, old: &str, path: &str) -> String {
        let mut characters: Vec<_> = old.chars().collect();
        let alphabet = self.survey.sort(path).alphabet();
        // A lone letter among digits, or a lone mark, has a rule of its own.
        let sorts: [fn(char) -> bool; 3] = [char::is_numeric, char::is_alphabetic, |it| !it.is_alphanumeric()];
        let sort = pick(self.rng, &sorts);
        let stock: Vec<_> = alphabet.iter().copied().filter(|it| sort(*it)).collect();
        let last = characters.len() - 1;
        // Code tends to treat the two ends apart.
        let [one, two] = [(); 2].map(|()| {
            let any = self.rng.usize(..=last);
            pick(self.rng, &[0, last, any, any])
        });
        match self.rng.u8(..4) {
            0 => characters.swap(one, two),
            1 => characters[one.min(two)..=one.max(two)].rotate_right(1),
            _ => characters[one] = pick_any(self.rng, &stock).unwrap_or(characters[two]),
        }
        String::from_iter(characters)
    }

    /// Changes one token of `old`, which is not empty. `other` is a string of the same sort.
    fn token_of(&mut self, old: &str, other: &str) -> String {
        let mut all = tokens(old);
        let words: Vec<_> = (0..all.len()).filter(|&it| is_word(&all[it])).collect();
        let at =
            pick_any(self.rng, &words).filter(|_| self.rng.u8(..3) > 0).unwrap_or_else(|| self.rng.usize(..all.len()));
        let token = all[at].clone();
        let number = token.parse::<i128>().ok();
        all[at] = match (self.rng.u8(..16), number) {
            // This takes the same part of another string: a date's month, or a line's key.
            (0 | 1, _) => {
                let mut others = vec![other.to_owned()];
                others.extend(self.scalars().iter().filter_map(|scalar| scalar.as_str().map(str::to_owned)));
                tokens(&pick(self.rng, &others)).get(at).cloned().unwrap_or_else(|| self.word())
            }
            (2..=11, Some(number)) => self.integer(number, (-300, u64::MAX as i128 + 1)).to_string(),
            // These make a missing part, and a doubled separator.
            (2 | 12, _) => String::new(),
            (3 | 13, _) => token.repeat(2),
            (4 | 5, _) if token.trim().is_empty() => pick(self.rng, &SPACES).to_owned(),
            (4..=6, _) => self.word(),
            _ => self.text(&token),
        };
        all.concat()
    }

    /// Changes `old` as a whole.
    fn text(&mut self, old: &str) -> String {
        let mut characters: Vec<_> = old.chars().collect();
        let count = characters.len();
        let gap = self.rng.usize(..=characters.len());
        let odd = match self.rng.u8(..8) {
            0..=3 => pick(self.rng, &SPACES).to_owned(),
            4 => pick(self.rng, &UNSEEN).to_owned(),
            5 => self.literals.text(self.rng),
            _ => pick(self.rng, &Vec::from_iter(MARKS.chars())).to_string(),
        };
        match self.rng.u8(..24) {
            0..=2 => format!("{old}{odd}"),
            3 | 4 => format!("{odd}{old}"),
            5 => format!("{odd}{old}{odd}"),
            6 | 7 => {
                characters[..gap].iter().copied().chain(odd.chars()).chain(characters[gap..].iter().copied()).collect()
            }
            8 => {
                let (opening, closing) = pick(self.rng, &WRAPPERS);
                format!("{opening}{old}{closing}")
            }
            9 if old.to_uppercase() == old => old.to_lowercase(),
            9 => old.to_uppercase(),
            10 | 11 if count > 0 => {
                let one = &mut characters[pick(self.rng, &[0, gap.min(count - 1)])];
                *one = if one.is_lowercase() { one.to_ascii_uppercase() } else { one.to_ascii_lowercase() };
                String::from_iter(characters)
            }
            12 | 13 => {
                let row_of = |c: char| LOOK_ALIKES.into_iter().find(|row| row.starts_with(c.to_ascii_lowercase()));
                let places: Vec<_> = (0..count).filter_map(|at| Some((at, row_of(characters[at])?))).collect();
                if let Some((at, row)) = pick_any(self.rng, &places) {
                    characters[at] = pick(self.rng, &Vec::from_iter(row.chars().skip(1)));
                }
                String::from_iter(characters)
            }
            14 => String::from_iter(&characters[pick(self.rng, &[0..gap, gap..count, 0..count.saturating_sub(1)])]),
            15 => pick(self.rng, &[String::new(), odd]),
            16 | 17 => self.literals.text(self.rng),
            18 => self.word(),
            19 | 20 => format!("{old}{}{}", pick(self.rng, &["", "", " ", " # "]), self.word()),
            21 => format!("{}{}{old}", self.word(), pick(self.rng, &["", " "])),
            22 => format!("{old}{}", pick(self.rng, &["s", "ed", "2", "x"])),
            _ => {
                let named = (self.literals.number(self.rng) as usize).saturating_add(self.rng.usize(..=1));
                let length = if (2..=300).contains(&named) { named } else { self.rng.usize(2..=80) };
                let once: Vec<_> = old.chars().chain(odd.chars().filter(|_| self.rng.bool())).collect();
                once.into_iter().cycle().take(length).collect()
            }
        }
    }

    /// Takes a word from elsewhere in the input, or from the literals.
    pub(crate) fn word(&mut self) -> String {
        let mut texts = self.scalars();
        texts.retain(|scalar| scalar.as_str().is_some());
        match pick_any(self.rng, &texts).filter(|_| self.rng.bool()) {
            Some(Value::String(text)) if text.len() < 16 && self.rng.bool() => text,
            Some(Value::String(text)) => {
                let words: Vec<_> = tokens(&text).into_iter().filter(|token| is_word(token)).collect();
                pick_any(self.rng, &words).unwrap_or(text)
            }
            _ => self.literals.text(self.rng),
        }
    }
}
