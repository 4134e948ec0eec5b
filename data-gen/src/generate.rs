//! Datasets of throwaway keys.

use quorate_schemes::{Attestation, Committee, Member, Message, Registration, SecretKey, Suite};
use rand::{CryptoRng, Rng, SeedableRng, rngs::OsRng, seq::index};
use rand_chacha::ChaCha20Rng;
use rayon::prelude::*;
use sha3::{Digest, Keccak256};

use crate::{Dataset, Error};

/// What [`generate`] makes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The size of the committee.
    pub members: usize,
    /// How many of them, picked at random, sign.
    pub signers: usize,
    /// Makes the dataset repeatable, and its secret keys known to whoever knows the seed.
    /// Without it, everything comes from the operating system's generator.
    pub seed: Option<String>,
    /// The defence against rogue keys. Throwaway keys may be of any number under each.
    pub registration: Registration,
    /// What they sign. Without it, 32 random bytes.
    pub message: Option<Message>,
}

impl Recipe {
    /// `signers` of `members`, unseeded, with proofs of possession.
    pub fn new(signers: usize, members: usize) -> Self {
        Self { members, signers, seed: None, registration: Registration::Pop, message: None }
    }

    /// The same recipe with a seed.
    pub fn seeded(self, seed: &str) -> Self {
        Self { seed: Some(seed.to_owned()), ..self }
    }
}

/// Makes a committee with weights from 950 to 1,050, and an attestation. The secret keys are wiped.
pub fn generate<S: Suite>(recipe: &Recipe) -> Result<Dataset<S>, Error> {
    check_counts::<S>(recipe.signers, recipe.members)?;
    recipe.message.iter().try_for_each(|message| S::check_message(message.as_bytes()))?;
    match &recipe.seed {
        Some(seed) => draw(recipe, &mut ChaCha20Rng::from_seed(Keccak256::digest(seed).into())),
        None => draw(recipe, &mut OsRng),
    }
}

/// The signers are drawn last, so that one seed gives one committee however many sign.
fn draw<S: Suite>(recipe: &Recipe, rng: &mut (impl Rng + CryptoRng)) -> Result<Dataset<S>, Error> {
    let random = Message::from(rng.r#gen::<[u8; 32]>());
    let holder = |_| (SecretKey::from_rng(rng), rng.gen_range(950..=1050));
    let holders: Vec<_> = (0..recipe.members).map(holder).collect();
    let signers = index::sample(rng, recipe.members, recipe.signers).into_vec();
    assemble(holders, recipe.registration, &signers, recipe.message.clone().unwrap_or(random))
}

pub(crate) fn check_counts<S: Suite>(signers: usize, members: usize) -> Result<(), Error> {
    Committee::<S>::check_size(members)?;
    if (1..=members).contains(&signers) { Ok(()) } else { Err(Error::Signers { signers, members }) }
}

/// Registers each `(secret, weight)`, and has `signers` sign.
pub(crate) fn assemble<S: Suite>(
    holders: Vec<(SecretKey<S>, u128)>,
    registration: Registration,
    signers: &[usize],
    message: Message,
) -> Result<Dataset<S>, Error> {
    let member = |(secret, weight): &(SecretKey<S>, u128)| {
        Member::new(secret.public_key(), *weight, registration.pop(secret))
    };
    let members = holders.par_iter().map(member).collect();
    let committee = Committee::new_insecure(registration, members)?;
    let keys = holders.into_par_iter().map(|(secret, _)| committee.signing_key(secret));
    let keys = keys.collect::<Result<Vec<_>, _>>()?;
    let share = |&i: &usize| keys[i].sign(&message).map(|signature| (i, signature));
    let shares = signers.par_iter().map(share).collect::<Result<Vec<_>, _>>()?;
    let attestation = Attestation::aggregate(&committee, message, &shares)?;
    Ok(Dataset { committee, attestation, shares })
}
