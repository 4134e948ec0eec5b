//! What this machine can do.

use sysinfo::System;

use crate::Error;

/// Refuses a processor that lacks the instructions of the `asm` feature. Call it before any field
/// arithmetic, which would otherwise die of an illegal instruction.
pub fn check_processor() -> Result<(), Error> {
    #[cfg(all(feature = "asm", target_arch = "x86_64"))]
    let needed =
        [("ADX", is_x86_feature_detected!("adx")), ("BMI2", is_x86_feature_detected!("bmi2"))];
    #[cfg(not(all(feature = "asm", target_arch = "x86_64")))]
    let needed = [];
    require(&needed)
}

fn require(features: &[(&str, bool)]) -> Result<(), Error> {
    let missing: Vec<_> =
        features.iter().filter(|(_, present)| !present).map(|(name, _)| *name).collect();
    if missing.is_empty() { Ok(()) } else { Err(Error::Processor(missing.join(" and "))) }
}

/// Refuses a job that would not fit in the memory that is free, in the container and in `ulimit -v`.
pub(crate) fn check_memory(job: &'static str, needed: u64) -> Result<(), Error> {
    let mut system = System::new();
    system.refresh_memory();
    // Zero means that the platform does not tell.
    let free = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    match [free, container, address_space()].into_iter().flatten().min() {
        Some(available) if available < needed => Err(Error::Memory { job, needed, available }),
        _ => Ok(()),
    }
}

#[cfg(unix)]
fn address_space() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

#[cfg(not(unix))]
fn address_space() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_processor_is_told_what_it_lacks_and_what_to_do() {
        assert!(require(&[("ADX", true), ("BMI2", true)]).is_ok());
        let message = require(&[("ADX", false), ("BMI2", true)]).unwrap_err().to_string();
        assert!(message.contains("with ADX.") && message.contains("--no-default-features"));
    }
}
