//! Loads an exercise, lists its cases, and has them run and judged.

use std::collections::HashMap;
use std::io;

use crate::declarations::{Declarations, REPAIRED};
use crate::home::Home;
use crate::judge::{Checked, Verdict, judge};
use crate::protocol::ASSUME;
use crate::runner::{Coverage, Observation, Runner};
use crate::table::{self, Case, Kind, Listing, Own, Table, TableError};
use crate::value::{Misfit, Value};
use crate::words;

#[derive(Clone, Debug)]
pub struct Exercise {
    pub home: Home,
    pub declarations: Declarations,
    pub tables: Vec<Table>,
}

/// One case, by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CaseRef {
    pub table: usize,
    pub case: usize,
}

/// One implementation on one case, by position: a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot {
    pub implementation: usize,
    pub at: CaseRef,
}

/// Whether hidden tables take part.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Public,
    All,
}

pub type Verdicts = HashMap<Slot, Verdict>;

impl Exercise {
    /// Reads as much of the exercise as can be read, and lists its errors. With any error, it must not be run.
    pub fn load(home: Home, declarations: Declarations, runner: &Runner) -> (Self, Vec<TableError>) {
        let (tables, mut errors) = table::load(&home, Some(&declarations));
        let exercise = Self { home, declarations, tables };
        // A student's code may not compile with the tests yet, and the handout was checked when it was made.
        if errors.iter().all(|error| error.about_pins) && exercise.home.handed_out().is_none() {
            for table in exercise.tables.iter().filter(|table| table.kind == Kind::Test) {
                match exercise.tests_of(table, runner) {
                    Ok(listing) => table.check_against(&listing, &exercise.home, &mut errors),
                    Err(error) => errors.push(*error),
                }
            }
            exercise.find_unknown_names(runner, &mut errors);
        }
        // A run would find the inputs that do not fit. These errors prevent a run, so they are looked for now.
        if !errors.is_empty() {
            exercise.find_misfits(runner, &mut errors);
        }
        (exercise, errors)
    }

    /// Adds an error for each input that does not fit its function's parameters.
    fn find_misfits(&self, runner: &Runner, errors: &mut Vec<TableError>) {
        for table in self
            .tables
            .iter()
            .filter(|it| it.kind.takes_an_input() && self.declarations.functions.contains(&it.function))
        {
            let target = format!("`{}`", table.function);
            for case in &table.cases {
                if let Ok(Some(misfit)) = runner.misfit(&table.function, &case.input) {
                    errors.push(TableError::misfit(table, case, &target, &misfit, self.home.conventions));
                }
            }
        }
    }

    /// Adds an error for each rule that names nothing, which no code could ever break.
    fn find_unknown_names(&self, runner: &Runner, errors: &mut Vec<TableError>) {
        for table in self.tables.iter().filter(|table| table.kind == Kind::Rule) {
            for case in &table.cases {
                let found = runner.unknown_name(&case.input);
                let found =
                    found.unwrap_or_else(|error| Some(Misfit::new(format!("cannot look its names up: {error}"))));
                errors.extend(found.map(|misfit| TableError::misfit(table, case, "", &misfit, self.home.conventions)));
            }
        }
    }

    /// Lists the tests in the file that a table of tests names.
    pub fn tests_of(&self, table: &Table, runner: &Runner) -> Result<Listing, Box<TableError>> {
        let file = &table.function;
        let (problem, remedy) = match runner.tests_in(file) {
            Ok(Ok(listing)) => return Ok(listing),
            Ok(Err(errors)) => {
                let first = errors.errors().first().map(|it| it.headline()).unwrap_or_default();
                let remedy = self.home.conventions.words.uncompiled_tests;
                (format!("{file} does not compile with {}: {first}", self.home.conventions.words.work), remedy)
            }
            Err(error) => (format!("cannot build {file}: {error}"), "try again once that is mended"),
        };
        Err(Box::new(table.about_its_file(problem, remedy)))
    }

    /// Orders the tables by name, with each followed by those that extend it. Public tables come first.
    pub fn table_order(&self, scope: Scope) -> Vec<usize> {
        let mut order: Vec<_> =
            (0..self.tables.len()).filter(|&index| scope == Scope::All || !self.tables[index].hidden).collect();
        order.sort_by_cached_key(|&index| {
            let mut ancestry: Vec<_> = table::lineage(&self.tables, index).collect();
            ancestry.reverse();
            (self.tables[index].hidden, ancestry)
        });
        order
    }

    pub fn cases(&self, scope: Scope) -> Vec<CaseRef> {
        self.table_order(scope).into_iter().flat_map(|table| self.cases_of(table)).collect()
    }

    pub fn cases_of(&self, table: usize) -> impl Iterator<Item = CaseRef> {
        (0..self.tables[table].cases.len()).map(move |case| CaseRef { table, case })
    }

    pub fn slots(&self, scope: Scope) -> Vec<Slot> {
        let cases = self.cases(scope);
        let implementations = 0..self.declarations.implementations.len();
        implementations.flat_map(|implementation| cases.iter().map(move |&at| Slot { implementation, at })).collect()
    }

    pub fn slots_of(&self, implementation: usize, scope: Scope) -> Vec<Slot> {
        self.cases(scope).into_iter().map(|at| Slot { implementation, at }).collect()
    }

    /// Lists what a plain run tests. In a handout that is the student's own code alone.
    pub fn usual_slots(&self) -> Vec<Slot> {
        match self.home.handed_out() {
            Some(_) => self.slots_of(self.repaired(), Scope::All),
            None => self.slots(Scope::All),
        }
    }

    /// Lists each proposal on each of the student's cases, in a handout. These are no tests: a failure is a refutation.
    pub fn review_slots(&self) -> Vec<Slot> {
        let Some((table, _)) = self.own_table().filter(|_| self.home.handed_out().is_some()) else { return Vec::new() };
        let proposals = self.declarations.proposals.iter().filter_map(|name| self.declarations.position(name));
        proposals.flat_map(|implementation| self.cases_of(table).map(move |at| Slot { implementation, at })).collect()
    }

    /// Finds the position of the table that students fill, if there is one.
    pub fn own_table(&self) -> Option<(usize, &Own)> {
        self.tables.iter().enumerate().find_map(|(position, table)| Some((position, table.own.as_ref()?)))
    }

    /// Says whether students' cases are the whole mark, and the repair none of it.
    pub fn is_testing_alone(&self) -> bool {
        self.own_table().is_some_and(|(_, own)| own.share == 1.0)
    }

    /// Copies the exercise, with a student's table in place of the author's.
    pub fn with_own_table(&self, table: Table) -> Self {
        let tables = self.tables.iter().map(|it| if it.own.is_some() { &table } else { it });
        Self { home: self.home.clone(), declarations: self.declarations.clone(), tables: tables.cloned().collect() }
    }

    /// Finds what any table says to a student whose outcomes are this implementation's.
    pub fn mistake_sentence(&self, implementation: &str) -> Option<&String> {
        let mut all = self.tables.iter().flat_map(|table| &table.mistakes);
        all.find(|(name, _)| name == implementation).map(|(_, sentence)| sentence)
    }

    pub fn repaired(&self) -> usize {
        self.declarations.position(REPAIRED).expect("an exercise without `repaired` has an error, and is not run")
    }

    pub fn table(&self, at: CaseRef) -> &Table {
        &self.tables[at.table]
    }

    pub fn case(&self, at: CaseRef) -> &Case {
        &self.tables[at.table].cases[at.case]
    }

    pub fn implementation(&self, slot: Slot) -> &str {
        &self.declarations.implementations[slot.implementation]
    }

    /// Names a case as `TABLE::ID`.
    pub fn case_name(&self, at: CaseRef) -> String {
        format!("{}::{}", self.table(at).name, self.case(at).id)
    }

    pub fn test_name(&self, slot: Slot) -> String {
        let implementation = self.home.label(self.implementation(slot));
        [&self.home.name, implementation, &self.table(slot.at).name, &self.case(slot.at).id].join("::")
    }

    /// Finds a case by its id, by `TABLE::ID`, or by its test's name.
    pub fn case_for_a_debugger(&self, name: &str) -> Result<CaseRef, String> {
        let cases = self.cases(Scope::All);
        let implementation = self.repaired();
        let is_named = |&&at: &&CaseRef| {
            self.case(at).id == name
                || self.case_name(at) == name
                || self.test_name(Slot { implementation, at }) == name
        };
        match cases.iter().filter(is_named).collect::<Vec<_>>()[..] {
            [&at] => Ok(at),
            [] => {
                let ids: Vec<_> = cases.iter().map(|&at| self.case(at).id.as_str()).collect();
                let remedy = words::suggest(name, &ids);
                Err(format!("`--debug` takes a case, and there is no `{}`; {remedy}", name.escape_debug()))
            }
            ref several => {
                let names: Vec<_> = several.iter().map(|&&at| self.case_name(at)).collect();
                Err(format!("several cases have that id; choose from {}", names.join(", ").escape_debug()))
            }
        }
    }

    pub fn observe(&self, runner: &Runner, slot: Slot) -> io::Result<Observation> {
        let name = self.implementation(slot);
        let function = &self.table(slot.at).function;
        let case = self.case(slot.at);
        let mut seen = runner.observe(name, function, case)?;
        // The `assume` is asked only with `repaired`, since once for each case is enough.
        if name != REPAIRED || !case.kind.takes_an_input() {
            return Ok(seen);
        }
        seen.checked = match self.coverage(runner, function, &case.input)? {
            Coverage::Covered => return Ok(seen),
            Coverage::Outside => Checked::Outside,
            Coverage::Unknown(outcome) => Checked::Broken { check: format!("{ASSUME}{function}"), outcome },
        };
        Ok(Observation { verdict: judge(case, name, &seen.call.outcome, &seen.checked), ..seen })
    }

    /// Says whether the contract covers `input`. Without an `assume`, it covers all that fits the types.
    pub fn coverage(&self, runner: &Runner, function: &str, input: &Value) -> io::Result<Coverage> {
        let has_assume = self.declarations.assumed.iter().any(|name| name == function);
        if has_assume { runner.coverage(function, input) } else { Ok(Coverage::Covered) }
    }
}
