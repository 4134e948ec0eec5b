//! Bounded reads and atomic writes.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use quorate_schemes::{MAX_MESSAGE_BYTES, Message};
use tempfile::NamedTempFile;

use crate::{Error, error::in_file};

/// The largest JSON file.
pub(super) const MAX_FILE_BYTES: u64 = 512 << 20;

/// A file's bytes as a message.
pub fn read_message(path: impl AsRef<Path>) -> Result<Message, Error> {
    let path = path.as_ref();
    in_file(path, || Ok(Message::new(read(path, MAX_MESSAGE_BYTES as u64)?)?))
}

pub(super) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    // A pipe has no length until it is read.
    if file.metadata()?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        return Err(Error::TooLarge { limit });
    }
    Ok(bytes)
}

/// Fails now, rather than after long work, if a file cannot be written at `path`.
pub fn check_writable(path: impl AsRef<Path>) -> Result<(), Error> {
    Draft::new(path.as_ref(), |_| Ok(())).map(drop)
}

/// A file that is complete and on the disk, under a temporary name. Dropping it removes it.
pub(crate) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    pub(crate) fn new(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self, Error> {
        in_file(path, || {
            if path.exists() && !path.is_file() {
                return Err(io::Error::other("it exists, and is not a regular file").into());
            }
            // Through a symbolic link, so that the link stays one.
            let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let folder = path.parent().unwrap_or(&path);
            fs::create_dir_all(folder)?;
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
            let file = builder.prefix(".quorate-").tempfile_in(folder)?;

            let mut writer = BufWriter::with_capacity(1 << 20, file.as_file());
            write(&mut writer)?;
            writer.into_inner().map_err(io::Error::from)?.sync_all()?;
            Ok(Self { file, path })
        })
    }

    pub(crate) fn with_text(path: &Path, text: &str) -> Result<Self, Error> {
        Self::new(path, |file| file.write_all(text.as_bytes()))
    }

    /// Gives the file its name, in one step.
    pub(crate) fn publish(self) -> Result<(), Error> {
        in_file(&self.path, || {
            Ok(self.file.persist(&self.path).map(drop).map_err(io::Error::from)?)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_midway_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.json");
        Draft::with_text(&path, "old").unwrap().publish().unwrap();
        let failed = Draft::new(&path, |file| {
            file.write_all(&vec![b'x'; 3 << 20])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(failed.err().unwrap().to_string().contains("kept.json"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
