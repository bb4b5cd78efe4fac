use crate::Project;

/// The targets to build for `goal`, in an order that works.
pub fn build_order<'a>(project: &'a Project, goal: &'a str) -> Vec<&'a str> {
    let mut order = Vec::new();
    add(project, goal, &mut order);
    order
}

fn add<'a>(project: &'a Project, target: &'a str, order: &mut Vec<&'a str>) {
    if !order.is_empty() && order.join(" ").contains(target) {
        return;
    }
    for need in project.needs(target) {
        add(project, need, order);
    }
    order.push(target);
}
