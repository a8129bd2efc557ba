use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::Bytes;

/// What the machine has free, or this process's cgroup if that is less; no bound where neither is known.
pub(super) fn free_memory() -> Bytes {
    let Ok(mut system) = System::new() else {
        return Bytes::MAX;
    };
    system.refresh_memory();
    let machine = Some(system.available_memory()).filter(|&free| free > 0);
    let known = machine.into_iter().chain(free_in_cgroup(&mut system));
    known.min().map_or(Bytes::MAX, Bytes)
}

fn free_in_cgroup(system: &mut System) -> Option<u64> {
    let pid = sysinfo::get_current_pid().ok()?;
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    let _ = system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    let cgroup = system.process(pid)?.cgroup_limits()?;
    // Its own figure for free memory counts the page cache as used, though the kernel gives that up.
    Some(cgroup.total_memory.saturating_sub(cgroup.rss))
}
