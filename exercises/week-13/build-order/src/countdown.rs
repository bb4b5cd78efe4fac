use crate::Project;

/// The targets to build for `goal`, in an order that works.
pub fn build_order<'a>(project: &'a Project, goal: &'a str) -> Vec<&'a str> {
    let mut targets = vec![goal];
    let mut next = 0;
    while let Some(&target) = targets.get(next) {
        for need in project.needs(target) {
            if !targets.contains(&need) {
                targets.push(need);
            }
        }
        next += 1;
    }

    let mut waiting: Vec<_> = targets.into_iter().map(|target| (target, project.needs(target).count())).collect();
    let mut order = Vec::new();
    while let Some(position) = waiting.iter().position(|&(_, unbuilt)| unbuilt == 0) {
        let (ready, _) = waiting.remove(position);
        order.push(ready);
        for (target, unbuilt) in &mut waiting {
            if project.needs(target).any(|need| need == ready) {
                *unbuilt -= 1;
            }
        }
    }
    order
}
