//! Builds nothing for a goal that has no entry in a project that has some.
//! Shown by `build_order` on: {"project": {"app": ["log"]}, "goal": "log"}

use std::collections::HashSet;

use crate::Project;

pub fn build_order<'a>(project: &'a Project, goal: &'a str) -> Vec<&'a str> {
    if project.targets().count() > 0 && !project.targets().any(|target| target == goal) {
        return Vec::new();
    }
    let mut order = Vec::new();
    visit(project, goal, &mut HashSet::new(), &mut order);
    order
}

fn visit<'a>(project: &'a Project, target: &'a str, seen: &mut HashSet<String>, order: &mut Vec<&'a str>) {
    if seen.insert(target.to_string()) {
        for need in project.needs(target) {
            visit(project, need, seen, order);
        }
        order.push(target);
    }
}
