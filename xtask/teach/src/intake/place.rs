//! What a file's path says of the exercise that it is for.

use casebook_engine::conventions::Conventions;
use casebook_engine::declarations::REPAIRED;

use super::exercise::ExerciseToFind;
use super::names;
use crate::languages;

pub(crate) enum Place {
    /// The file is in the copy of `repaired` that the folder `copy` holds, and has this path among the sources.
    Ours {
        copy: String,
        in_sources: String,
    },
    /// The file is certainly something else.
    Elsewhere,
    Unknown,
}

pub(crate) fn of(path: &str, exercise: &ExerciseToFind) -> Place {
    if exercise.home.conventions.is_adopted() { in_adopted(path, exercise) } else { side_by_side(path, exercise) }
}

/// The work is a whole source folder. Every crate has one, so it counts only if nothing says that it is another's.
fn in_adopted(path: &str, exercise: &ExerciseToFind) -> Place {
    let Conventions { extension, source_folder, .. } = exercise.home.conventions;
    let parts: Vec<_> = path.split('/').collect();
    let last = parts.len() - 1;
    let owner = (0..last).rev().find_map(|at| Some((at, exercise.owner(parts[at])?)));
    let after_owner = owner.map_or(0, |(at, _)| at + 1);
    let sources = (after_owner..last).find(|&at| parts[at] == *source_folder);
    let ours = |at: usize, in_sources: String| Place::Ours { copy: parts[..at].join("/"), in_sources };
    let is_anothers = owner.is_some_and(|(_, name)| name != exercise.home.name);
    if let Some(at) = sources {
        let in_sources = parts[at + 1..].join("/");
        let is_named = owner.is_some() && at == after_owner;
        let mut above = (0..at).map(|first| parts[first..at].join("/"));
        return match () {
            () if is_anothers || format!("/{in_sources}").contains("/.") => Place::Elsewhere,
            () if names::is_by_product(path) => Place::Unknown,
            () if is_named => ours(at + 1, in_sources),
            () if above.any(|folder| is_a_crate_of_the_course(&folder, exercise)) => Place::Elsewhere,
            () if exercise.is_alone || owner.is_some() => ours(at + 1, in_sources),
            () => Place::Unknown,
        };
    }

    // Uploaded one by one, files lose their folder, and an exercise of one file may have that file's name.
    let file_name = names::without_copy_number(parts[last]);
    let only_file = exercise.start.keys().next().filter(|_| exercise.start.len() == 1);
    let named_after =
        [parts[last], &file_name].into_iter().find_map(|name| exercise.owner(name.strip_suffix(extension)?));
    let is_named_after_it = named_after == Some(&exercise.home.name);
    let is_loose = parts[after_owner..last].iter().all(|part| names::archive_stem(part).is_some());
    match only_file {
        _ if is_anothers || named_after.is_some() && !is_named_after_it => Place::Elsewhere,
        _ if names::is_by_product(path) => Place::Unknown,
        Some(only) if is_named_after_it => ours(last, only.rsplit('/').next().unwrap_or_default().to_owned()),
        _ if is_loose
            && (exercise.is_alone || owner.is_some())
            && exercise.start.contains_key(&exercise.source_path(&file_name)) =>
        {
            ours(last, file_name)
        }
        _ => Place::Unknown,
    }
}

/// Says whether `folder`, from the root, holds one of Casebook's crates or one that exercises share.
fn is_a_crate_of_the_course(folder: &str, exercise: &ExerciseToFind) -> bool {
    let mut tools = languages::ALL.iter().flat_map(|language| language.course_places());
    let is_a_tool = tools.any(|place| place.split('/').next() == folder.split('/').next());
    is_a_tool || exercise.home.root.join(folder).join(exercise.home.conventions.manifest).is_file()
}

fn side_by_side(path: &str, exercise: &ExerciseToFind) -> Place {
    let Conventions { extension, source_folder, .. } = exercise.home.conventions;
    let parts: Vec<_> = path.split('/').collect();
    let last = parts.len() - 1;
    let file_name = names::without_copy_number(parts[last]);
    let is_one_source = file_name.eq_ignore_ascii_case(&format!("{REPAIRED}{extension}"));
    // A student may have called the whole submission `repaired` too.
    let folder = (0..last).rfind(|&at| parts[at] == REPAIRED).filter(|&at| !parts[at..].contains(source_folder));
    let is_in_sources = |at: usize| at > 0 && parts[at - 1] == *source_folder;
    let innermost_owner = || parts[..last].iter().rev().find_map(|part| exercise.owner(part));
    let (at, in_sources) = match folder {
        Some(at) if is_in_sources(at) || !is_one_source => (at, parts[at..].join("/")),
        _ if is_one_source => (last, format!("{REPAIRED}{extension}")),
        // Uploaded one by one, a folder's files lose their folder.
        _ if exercise.is_alone
            && parts[..last].iter().all(|part| names::archive_stem(part).is_some())
            && exercise.start.contains_key(&exercise.source_path(&format!("{REPAIRED}/{file_name}"))) =>
        {
            (last, format!("{REPAIRED}/{file_name}"))
        }
        _ if innermost_owner().is_some_and(|it| it != exercise.home.name) => return Place::Elsewhere,
        _ => return Place::Unknown,
    };
    let above = &parts[..at - usize::from(is_in_sources(at))];
    match above.last().and_then(|folder| exercise.owner(folder)) {
        _ if in_sources.contains("/.") => Place::Elsewhere,
        Some(name) if name != exercise.home.name => Place::Elsewhere,
        None if !exercise.is_alone => Place::Unknown,
        _ if names::is_by_product(path) => Place::Unknown,
        _ => Place::Ours { copy: parts[..at].join("/"), in_sources },
    }
}

/// Says whether a file is a test, one of the tools, or some other source that came with the exercise.
pub(crate) fn is_of_the_course(path: &str, exercise: &ExerciseToFind) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    let mut endings = path.match_indices('/').map(|(at, _)| &path[at + 1..]).chain([path]);
    let conventions = exercise.home.conventions;
    let tests = format!("{}/", conventions.tests.folder);
    let is_work = |ending: &str| conventions.is_adopted() && ending.starts_with(&conventions.in_sources(""));
    let is_known = |ending: &str| {
        [&*tests, "harness/src/", "xtask/src/"].iter().any(|folder| ending.starts_with(folder))
            || exercise.home.root.join(ending).is_file()
            || exercise.home.dir.join(ending).is_file() && !is_work(ending)
    };
    !name.to_lowercase().contains(REPAIRED) && (Some(name) == conventions.build_script || endings.any(is_known))
}
