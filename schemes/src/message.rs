//! The bytes that a committee signs.

use crate::Error;

/// The longest message: 1 MiB.
pub const MAX_MESSAGE_BYTES: usize = 1 << 20;

/// Up to [`MAX_MESSAGE_BYTES`] bytes, possibly none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Vec<u8>);

impl Message {
    /// Checks the length.
    pub fn new(bytes: Vec<u8>) -> Result<Self, Error> {
        if bytes.len() > MAX_MESSAGE_BYTES {
            return Err(Error::MessageTooLong(bytes.len()));
        }
        Ok(Self(bytes))
    }

    /// The bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl From<[u8; 32]> for Message {
    fn from(bytes: [u8; 32]) -> Self {
        Self(bytes.to_vec())
    }
}
