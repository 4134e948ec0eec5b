//! The machine that a sweep ran on.

use std::{fmt, process::Command, thread};

use serde::{Deserialize, Serialize};
use sysinfo::System;

use crate::Device;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Hardware {
    cpu: String,
    cores: usize,
    memory_bytes: u64,
    /// Only where it proves.
    gpu: Option<String>,
    asm: bool,
    /// Whether the prover multiplies with AVX-512.
    #[serde(default)]
    ifma: bool,
}

impl Hardware {
    pub(super) fn detect(device: Device) -> Self {
        let mut system = System::new();
        system.refresh_cpu_all();
        system.refresh_memory();
        let brand =
            system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
        Self {
            cpu: brand.unwrap_or(std::env::consts::ARCH).to_owned(),
            cores: thread::available_parallelism().map_or(1, usize::from),
            memory_bytes: system.total_memory(),
            gpu: (device == Device::Gpu)
                .then(|| gpu_name().unwrap_or_else(|| "an NVIDIA GPU".into())),
            asm: cfg!(all(feature = "asm", target_arch = "x86_64")),
            ifma: crate::backend::cpu::products::uses_ifma(),
        }
    }
}

/// The memory is left out: what the kernel reports of it moves from one boot to the next.
impl PartialEq for Hardware {
    fn eq(&self, other: &Self) -> bool {
        (&self.cpu, self.cores, &self.gpu, self.asm, self.ifma)
            == (&other.cpu, other.cores, &other.gpu, other.asm, other.ifma)
    }
}

impl fmt::Display for Hardware {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} with {} cores and {:.0} GB",
            self.cpu,
            self.cores,
            self.memory_bytes as f64 / 1e9
        )?;
        self.gpu.iter().try_for_each(|gpu| write!(f, ", and {gpu}"))
    }
}

fn gpu_name() -> Option<String> {
    let output = Command::new("nvidia-smi")
        .args(["--query-gpu=name", "--format=csv,noheader"])
        .output()
        .ok()?;
    let names = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
    Some(names.lines().next()?.trim().to_owned())
}
