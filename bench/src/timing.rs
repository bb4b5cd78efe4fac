//! Measures time and memory.

use std::process::Command;
use std::time::Instant;

use anyhow::Result;

/// One side of a comparison. It is told the round, so that each edit can be a new one, and gives its seconds.
pub type Side<'a> = &'a mut dyn FnMut(usize) -> Result<f64>;

pub fn seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

/// The sides take turns, so that a change in the machine's speed reaches them alike.
pub fn medians<const N: usize>(rounds: usize, sides: [Side; N]) -> Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for round in 1..=rounds {
        for side in (0..N).map(|turn| (turn + round) % N) {
            times[side].push(sides[side](round)?);
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        (times[(rounds - 1) / 2] + times[rounds / 2]) / 2.0
    }))
}

/// Measures the largest resident size of the command's process, or of any that it waited for.
#[cfg(unix)]
pub fn peak_megabytes(command: &mut Command) -> Result<Option<f64>> {
    let child = command.stdout(std::process::Stdio::null()).spawn()?;
    let mut status = 0;
    // SAFETY: the struct is plain data, and the child has not been waited for.
    let (waited, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage), usage)
    };
    anyhow::ensure!(waited > 0 && status == 0, "{command:?} failed");
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    Ok(Some(usage.ru_maxrss as f64 * unit / 1e6))
}

#[cfg(not(unix))]
pub fn peak_megabytes(_command: &mut Command) -> Result<Option<f64>> {
    Ok(None)
}

/// Times `work` on each of `count` items. It is told its thread's number, and the item's.
pub fn seconds_in_parallel(count: usize, work: impl Fn(usize, usize) -> Result<()> + Sync) -> Result<f64> {
    let jobs = std::thread::available_parallelism()?.get();
    let share = |thread: usize| (thread..count).step_by(jobs).try_for_each(|item| work(thread, item));
    seconds(|| {
        std::thread::scope(|scope| {
            let threads: Vec<_> = (0..jobs).map(|thread| scope.spawn(move || share(thread))).collect();
            threads.into_iter().try_for_each(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
