use crate::Project;

/// The targets to build for `goal`, in an order that works.
pub fn build_order<'a>(project: &'a Project, goal: &'a str) -> Vec<&'a str> {
    let mut order = vec![goal];
    let mut next = 0;
    while let Some(&target) = order.get(next) {
        for need in project.needs(target) {
            let mut users = project.targets().filter(|user| project.needs(user).any(|other| other == need));
            if !order.contains(&need) && users.all(|user| order.contains(&user)) {
                order.push(need);
            }
        }
        next += 1;
    }
    order.reverse();
    order
}
