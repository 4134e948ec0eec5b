//! What this machine can do.

use std::{fmt, fs, str::FromStr};

use sysinfo::System;

use crate::Error;

/// What proves. Keys are made, and proofs verified, on the CPU in either case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// All cores.
    #[cfg_attr(not(feature = "cuda"), default)]
    Cpu,
    /// An NVIDIA GPU. It needs the `cuda` feature, and is then the default.
    #[cfg_attr(feature = "cuda", default)]
    Gpu,
}

impl Device {
    /// Refuses a device that this build cannot use.
    pub fn check(self) -> Result<(), Error> {
        if self == Self::Gpu && !cfg!(feature = "cuda") { Err(Error::NoGpu) } else { Ok(()) }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cpu => "cpu",
            Self::Gpu => "gpu",
        })
    }
}

impl FromStr for Device {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = [Self::Cpu, Self::Gpu]
            .into_iter()
            .find(|known| known.to_string().eq_ignore_ascii_case(name));
        known.ok_or_else(|| format!("a device is cpu or gpu, not {name:?}"))
    }
}

/// The most memory that this process has had resident, in bytes, where Linux tells.
pub fn peak_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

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
