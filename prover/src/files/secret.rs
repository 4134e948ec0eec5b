//! A member's secret key, or one device's share of it.

use std::path::Path;

use quorate_schemes::{PublicKey, SecretKey, Suite, SuiteId, split::KeyShare};
use zeroize::Zeroizing;

use super::{
    File,
    disk::{self, Draft},
    key::{self, KEY},
};
use crate::Error;

const WHOLE: &str = "secret_key";
const SHARE: &str = "secret_share";

/// What a key file holds.
#[derive(Debug)]
pub enum Secret<S: Suite> {
    /// A key that signs alone.
    Whole(SecretKey<S>),
    /// One of the shares that sign together.
    Share(KeyShare<S>),
}

impl<S: Suite> Secret<S> {
    /// The key that committees list.
    pub fn public_key(&self) -> PublicKey<S> {
        match self {
            Self::Whole(secret) => secret.public_key(),
            Self::Share(share) => share.whole_key(),
        }
    }

    /// The secret goes into the text last, so that no unwiped copy of it is made.
    fn render(&self) -> Zeroizing<String> {
        let (name, secret) = match self {
            Self::Whole(secret) => (WHOLE, secret),
            Self::Share(share) => (SHARE, share.secret()),
        };
        let mut fields = key::fields(KEY, &self.public_key().to_parts());
        fields.push((name, "0x?".into()));
        let digits = Zeroizing::new(hex::encode(secret.expose_bytes()));
        let text = super::render(S::ID, fields);
        let (before, after) = text.split_once('?').expect("it was just put there");
        Zeroizing::new([before, &digits, after].concat())
    }
}

/// A key file that has been read but not checked, for callers that learn the suite from it.
pub struct SecretFile(File);

impl SecretFile {
    /// Reads the file, and checks its version.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        File::open(path.as_ref()).map(Self)
    }

    /// The suite that the file names.
    pub fn suite(&self) -> SuiteId {
        self.0.suite
    }

    /// Checks that a whole secret is that of the public key beside it.
    pub fn check<S: Suite>(self) -> Result<Secret<S>, Error> {
        self.0.parse_as(S::ID, |file| {
            if let Some(share) = file.optional(SHARE) {
                let secret = share.decode(SecretKey::from_bytes)?;
                return Ok(Secret::Share(KeyShare::new(secret, key::decode(file, KEY)?)));
            }
            let secret = file.field(WHOLE)?.decode(SecretKey::from_bytes)?;
            if file.optional("key").is_some() && key::decode(file, KEY)? != secret.public_key() {
                return Err(Error::damaged(format!(
                    "{WHOLE}: not the secret of the key beside it"
                )));
            }
            Ok(Secret::Whole(secret))
        })
    }
}

/// Writes new files that only their owner can read. If one cannot be made, none is.
pub fn write_secrets<S: Suite>(secrets: &[(&Path, Secret<S>)]) -> Result<(), Error> {
    let places = Vec::from_iter(secrets.iter().map(|(path, _)| disk::resolve(path)));
    if let Some(second) = (0..places.len()).find(|&i| places[..i].contains(&places[i])) {
        return Err(Error::Usage("it is named twice".into()).in_file(secrets[second].0));
    }
    let drafts = secrets.iter().map(|(path, secret)| Draft::secret(path, &secret.render()));
    drafts.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(Draft::publish_new)
}

/// Whether there is a key file at `path`, of whichever version.
pub(super) fn is_at(path: &Path) -> bool {
    /// Many times the size of any key file.
    const LONGEST: u64 = 1 << 14;
    let document = disk::read(path, LONGEST).and_then(|bytes| Ok(super::Document::decode(bytes)?));
    document.is_ok_and(|document| {
        document.object().is_ok_and(|file| file.optional(WHOLE).or(file.optional(SHARE)).is_some())
    })
}
