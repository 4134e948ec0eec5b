//! Bounded reads and atomic writes.

use std::{
    env,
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

/// The one name of a file that may not exist yet, whichever links and dots lead to it.
pub fn resolve(path: impl AsRef<Path>) -> PathBuf {
    let path = std::path::absolute(&path).unwrap_or_else(|_| path.as_ref().to_owned());
    fs::canonicalize(&path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => {
            let joined = resolve(folder).join(name);
            fs::canonicalize(&joined).unwrap_or(joined)
        }
        (Some(folder), None) => resolve(folder).parent().unwrap_or(folder).to_owned(),
        (None, _) => path,
    })
}

/// Where downloads are kept: `QUORATE_CACHE`, or else `quorate` in the user's cache.
pub fn cache_folder() -> Result<PathBuf, Error> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let shared = || variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    let folder = variable("QUORATE_CACHE").or_else(|| Some(shared()?.join("quorate")));
    let folder =
        folder.ok_or_else(|| Error::Usage("there is no home: set QUORATE_CACHE".into()))?;
    Ok(std::path::absolute(folder)?)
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
        Self::with_mode(path, 0o666, write)
    }

    /// One that only its owner can read, from its first byte on.
    pub(super) fn secret(path: &Path, text: &str) -> Result<Self, Error> {
        if path.symlink_metadata().is_ok() {
            return Err(
                Error::Usage("it exists, and no key is written over a file".into()).in_file(path)
            );
        }
        Self::with_mode(path, 0o600, |file| file.write_all(text.as_bytes()))
    }

    #[cfg_attr(not(unix), allow(unused_variables, reason = "only Unix has modes"))]
    fn with_mode(
        path: &Path,
        mode: u32,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self, Error> {
        in_file(path, || {
            // Through a symbolic link, so that the link stays one.
            let path = resolve(path);
            if path.exists() && !path.is_file() {
                return Err(io::Error::other("it exists, and is not a regular file").into());
            }
            if super::secret::is_at(&path) {
                return Err(Error::Usage(
                    "it holds a secret key, which is never overwritten".into(),
                ));
            }
            let folder = path.parent().unwrap_or(&path);
            fs::create_dir_all(folder)?;
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
            let file = builder.prefix(".quorate-").tempfile_in(folder)?;

            // A buffer would keep a copy of a secret.
            let buffer = if mode == 0o600 { 0 } else { 1 << 20 };
            let mut writer = BufWriter::with_capacity(buffer, file.as_file());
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

    /// The same, unless something has that name by now.
    pub(super) fn publish_new(self) -> Result<(), Error> {
        in_file(&self.path, || {
            Ok(self.file.persist_noclobber(&self.path).map(drop).map_err(io::Error::from)?)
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
