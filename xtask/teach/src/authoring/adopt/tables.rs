//! The tables that an adopted exercise starts with, before their pins.

use casebook_course::tree::Tree;
use casebook_engine::value::Value;

use casebook_course::table_text::Draft;

const SCHEMA: &str = "../../../../harness/table.schema.json";

/// The tests of one file.
#[derive(Clone)]
pub(super) struct TestTable {
    pub file: String,
    pub is_hidden: bool,
    pub ids: Vec<String>,
    /// The author has switched these off, and they are among the `ids` all the same.
    pub ignored: Vec<String>,
}

#[derive(Default)]
pub(super) struct Tables {
    pub tests: Vec<TestTable>,
    /// Each of these programs has to exit with 0.
    pub binaries: Vec<String>,
    /// None of these lints may fire.
    pub lints: Vec<String>,
}

fn table(mut keys: Vec<(&str, Draft)>, cases: Vec<Draft>) -> Vec<u8> {
    keys.insert(0, ("$schema", Draft::text(SCHEMA)));
    keys.push(("cases", Draft::Array(cases)));
    (Draft::object(keys).on_lines("", "  ") + "\n").into()
}

impl Tables {
    /// Gives their texts, by paths from the exercise's folder.
    pub(super) fn files(&self) -> Tree {
        let yes = || Draft::of(&Value::Bool(true));
        let mut tables = Vec::new();
        for TestTable { file, is_hidden, ids, .. } in &self.tests {
            let name = file.trim_start_matches("tests/").trim_end_matches(".rs").replace('/', "-");
            let mut keys = vec![("tests", Draft::text(file))];
            if *is_hidden {
                keys.push(("hidden", yes()));
            }
            tables.push((name, table(keys, ids.iter().map(|id| Draft::object([("id", Draft::text(id))])).collect())));
        }
        for name in &self.binaries {
            let why = Draft::text("The program compiles, runs and exits with 0.");
            let keys = [
                ("id", Draft::text("runs")),
                ("input", Draft::object([])),
                ("check", Draft::text("succeeds")),
                ("why", why),
            ];
            tables
                .push((format!("run-{name}"), table(vec![("program", Draft::text(name))], vec![Draft::object(keys)])));
        }
        if !self.lints.is_empty() {
            let lints = Draft::Array(self.lints.iter().map(|name| Draft::text(name)).collect());
            let rule = Draft::object([("id", Draft::text("lints")), ("lints", lints)]);
            tables.push(("style-rules".to_owned(), table(vec![("rules", yes())], vec![rule])));
        }
        tables.into_iter().map(|(name, text)| (format!("cases/{name}.json"), text)).collect()
    }
}
