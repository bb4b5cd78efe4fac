//! Takes the near misses out of the tables that students read.

use anyhow::Result;
use casebook_course::tree::Tree;
use casebook_engine::exercise::Exercise;
use casebook_engine::table::spoilers_path;

use crate::authoring::pin::edit;

/// Gives each public table that names a near miss: as students read it, and as it was written.
pub(crate) fn without_near_misses(exercise: &Exercise) -> Result<Tree> {
    let near_misses: Vec<_> = exercise.declarations.near_misses().collect();
    let mut files = Tree::new();
    for table in exercise.tables.iter().filter(|table| !table.hidden) {
        let written = &table.source.text;
        let plain = edit::without(written, &near_misses)?;
        if plain != *written {
            files.insert(table.source.path.clone(), plain.into());
            files.insert(spoilers_path(&exercise.home.name, &table.name), written.clone().into());
        }
    }
    Ok(files)
}
