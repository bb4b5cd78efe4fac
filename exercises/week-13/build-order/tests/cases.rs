use std::collections::BTreeSet;

use build_order::Project;
use serde::Deserialize;

casebook::harness! {
    use build_order::{
        candidate, depth_first, whole_project, countdown, moved_back, all_users, any_case, joined_names, skips_empty,
        repaired
    } as subject;

    fn build_order(project: Project, goal: String) { subject::build_order(&project, &goal) }

    check order_works = order_works;
    assume build_order = |input: Input| is_covered(&input);
}

#[derive(Deserialize)]
struct Input {
    project: Project,
    goal: String,
}

/// Judges an order by the contract's rules, whichever of the right ones it is.
fn order_works(Input { project, goal }: Input, order: Vec<String>) -> Vec<String> {
    let mut problems = Vec::new();
    if !order.contains(&goal) {
        problems.push(format!("the goal, {goal}, is never built"));
    }
    for (position, target) in order.iter().enumerate() {
        let is_built = |name: &str| order[..position].iter().any(|built| built == name);
        if is_built(target) {
            problems.push(format!("{target} is built again"));
        }
        for need in project.needs(target).filter(|need| !is_built(need)) {
            problems.push(format!("{target} needs {need}, which has not been built by then"));
        }
        // There are no cycles, so whatever is needed by something in the order leads up to the goal.
        let is_needed = order.iter().any(|other| project.needs(other).any(|need| need == target));
        if !is_needed && *target != goal {
            problems.push(format!("{target} is built, but nothing in the order needs it"));
        }
    }
    problems
}

fn is_covered(Input { project, goal }: &Input) -> bool {
    let named = project.targets().flat_map(|target| project.needs(target).chain([target]));
    named.chain([goal.as_str()]).collect::<BTreeSet<_>>().len() <= 100
        && !project.targets().any(|it| needs_itself(project, it))
}

fn needs_itself(project: &Project, target: &str) -> bool {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![target]);
    while let Some(next) = pending.pop() {
        pending.extend(project.needs(next).filter(|need| reached.insert(*need)));
    }
    reached.contains(target)
}
