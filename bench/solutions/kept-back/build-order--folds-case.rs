//! Remembers the targets that it has seen in lower case.
//! Shown by `build_order` on: {"project": {"app": ["log", "Log"]}, "goal": "app"}

use std::collections::HashSet;

use crate::Project;

pub fn build_order<'a>(project: &'a Project, goal: &'a str) -> Vec<&'a str> {
    let mut order = Vec::new();
    visit(project, goal, &mut HashSet::new(), &mut order);
    order
}

fn visit<'a>(project: &'a Project, target: &'a str, seen: &mut HashSet<String>, order: &mut Vec<&'a str>) {
    if seen.insert(target.to_lowercase()) {
        for need in project.needs(target) {
            visit(project, need, seen, order);
        }
        order.push(target);
    }
}
