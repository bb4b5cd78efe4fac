//! The words that a language has for dates, from the GNU C Library's locale data.

use std::collections::HashSet;
use std::sync::LazyLock;

use jiff::civil::Weekday;

use crate::formats::lookup::Lookup;
use crate::formats::sheet::folded;

/// Platforms put these between the parts of a time, and the locales' own formats lack them.
const JOINERS: &str = "at t h um uhr à às alle ore om uur de kl klo feira";

macro_rules! languages {
    ($($locale:ident)*) => {
        vec![$({
            use pure_rust_locales::$locale::LC_TIME::*;
            Language::new([MON, ALT_MON.unwrap_or(MON)], ABMON, [DAY, ABDAY], AM_PM, [D_T_FMT, D_FMT, T_FMT])
        }),*]
    };
}

pub(crate) static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    languages!(
        af_ZA ar_EG be_BY bg_BG bs_BA ca_ES cs_CZ cy_GB da_DK de_AT de_DE el_GR en_US es_ES et_EE eu_ES fi_FI fr_FR
        gl_ES he_IL hr_HR hu_HU id_ID is_IS it_IT ja_JP ko_KR lt_LT lv_LV mk_MK ms_MY nb_NO nl_NL nn_NO pl_PL pt_BR
        pt_PT ro_RO ru_RU sk_SK sl_SI sq_AL sr_RS sr_RS_latin sv_SE tr_TR uk_UA zh_CN zh_TW
    )
});

#[derive(Default)]
pub(crate) struct Language {
    /// January is at 0.
    months: Lookup,
    /// Sunday is at 0.
    weekdays: Lookup,
    /// The morning is at 0, and the afternoon at 1.
    halves: Lookup,
    fillers: HashSet<String>,
}

impl Language {
    fn new(months: [&[&str]; 2], short: &[&str], days: [&[&str]; 2], halves: &[&str], formats: [&str; 3]) -> Self {
        let mut language = Self::default();
        // A format may add an ending to the month's name, as the Finnish `%Bta` does.
        let ending = formats[0].split_once("%B").and_then(|(_, rest)| rest.split(|c: char| !c.is_alphabetic()).next());
        // A name such as `2月` is a number, and its word is the same for every month.
        for (at, short) in short.iter().enumerate().filter(|(_, name)| !name.contains(char::is_numeric)) {
            let short = words(short).pop().unwrap_or_default();
            for mut words in months.map(|names| words(names[at])) {
                // The words before the last are such as the `de` of the Catalan `de maig`.
                let name = words.pop().unwrap_or_default();
                language.fillers.extend(words);
                language.months.add(format!("{name}{}", ending.unwrap_or_default()), at);
                // Platforms shorten a name in their own ways, as with `sep` and `sept`.
                let starts = name.char_indices().map(|(end, _)| &name[..end]);
                for start in starts.filter(|start| !short.is_empty() && start.starts_with(&short)) {
                    language.months.add(start.to_owned(), at);
                }
                language.months.add(name, at);
            }
            language.months.add(short, at);
        }
        for at in 0..7 {
            days.iter().flat_map(|names| words(names[at])).for_each(|word| language.weekdays.add(word, at));
        }
        for (at, english) in ["am", "pm"].into_iter().enumerate() {
            language.halves.add(english.to_owned(), at);
            language.halves.add(words(halves[at]).concat(), at);
        }
        let literals = formats.iter().flat_map(|format| format.split('%'));
        let literals = literals.map(|part| part.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '-'));
        language.fillers.extend(literals.chain([JOINERS]).flat_map(words));
        language
    }

    pub(crate) fn months_named(&self, word: &str) -> impl Iterator<Item = i8> {
        self.months.get(word).iter().map(|at| *at as i8 + 1)
    }

    pub(crate) fn is_name_of(&self, word: &str, day: Weekday) -> bool {
        self.weekdays.get(word).contains(&(day.to_sunday_zero_offset() as usize))
    }

    /// Gives the hour at which the half of the day that `word` names begins.
    pub(crate) fn half_named(&self, word: &str) -> Option<i8> {
        self.halves.get(word).first().map(|at| *at as i8 * 12)
    }

    pub(crate) fn is_filler(&self, word: &str) -> bool {
        self.fillers.contains(word)
    }
}

pub(crate) fn words(text: &str) -> Vec<String> {
    folded(text).split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
