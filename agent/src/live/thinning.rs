//! Makes a set of followed objects smaller without biasing any sum over it.
//!
//! Two neighbours become one: either stays, with a chance in proportion to its bytes, and takes the bytes of
//! both. Neighbours are of one site wherever possible, so a site keeps its exact total, and a site whose
//! objects all share a fate loses no accuracy at all.

use crate::admission::Site;

/// A leak needs about this many members for their births to show a trend, so a minor site's last ones count more.
const TO_SHOW_GROWTH: f64 = 24.0;

/// The bytes that an object stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stake {
    pub bytes: f64,
    pub variance: f64,
}

impl Stake {
    /// As if it had been kept with the chance `self.bytes / bytes`, by Horvitz and Thompson's variance.
    pub fn raise_to(&mut self, bytes: f64) {
        let chance = (self.bytes / bytes).min(1.0);
        *self = Stake { bytes, variance: self.variance / chance + (1.0 - chance) * bytes * bytes };
    }
}

pub trait Member {
    fn site(&self) -> Site;
    fn stake(&mut self) -> &mut Stake;
}

/// `members` are in order of site and then of birth. Leaves at least one, and hands the rest to `gone`.
pub fn thin<M: Member>(members: &mut Vec<M>, budget: f64, cost: impl Fn(&M) -> f64, mut gone: impl FnMut(M)) {
    let mut total: f64 = members.iter().map(&cost).sum();
    while total > budget && members.len() > 1 {
        let harms = harms(members, &cost);
        // A pass takes only the best pairs, so that a crowded site is halved again before a rare one is touched.
        let limit = 2.0 * harms.iter().copied().fold(f32::INFINITY, f32::min);
        let mut leaves = vec![false; members.len()];
        // From a random start, so that the last pass favours no site.
        let (start, mut taken) = (fastrand::usize(..harms.len()), vec![false; members.len()]);
        for left in (start..harms.len()).chain(0..start) {
            if total <= budget || harms[left] > limit || taken[left] || taken[left + 1] {
                continue;
            }
            let [left_bytes, right_bytes] = [left, left + 1].map(|index| members[index].stake().bytes);
            let both = left_bytes + right_bytes;
            let (stays, goes) =
                if fastrand::f64() * both < left_bytes { (left, left + 1) } else { (left + 1, left) };
            members[stays].stake().raise_to(both);
            (taken[stays], taken[goes], leaves[goes]) = (true, true, true);
            total -= cost(&members[goes]);
        }
        let mut leaves = leaves.into_iter();
        members.extract_if(.., |_| leaves.next() == Some(true)).for_each(&mut gone);
    }
}

/// Of merging each member with the next. Keeping these level gives a site members in proportion to the square
/// root of its bytes over their cost: a leak with 1/200 of the bytes gets at least 1/15 of the members.
fn harms<M: Member>(members: &mut [M], cost: impl Fn(&M) -> f64) -> Vec<f32> {
    let weights: Vec<f64> = members.iter_mut().map(|member| member.stake().bytes).collect();
    let (total, lightest) = (weights.iter().sum::<f64>(), weights.iter().copied().fold(f64::MAX, f64::min));
    // For each member, its site's bytes and what its harm is divided by.
    let mut sites: Vec<(f64, f64)> = Vec::with_capacity(members.len());
    for site in members.chunk_by(|a, b| a.site() == b.site()) {
        let bytes: f64 = weights[sites.len()..][..site.len()].iter().sum();
        let is_minor = site.len() >= 4 && bytes < total / 8.0;
        let scarcity = if is_minor { (TO_SHOW_GROWTH / site.len() as f64).max(1.0).powi(2) } else { 1.0 };
        sites.extend(site.iter().map(|member| (bytes, (bytes * cost(member)).sqrt() / scarcity)));
    }
    let harm = |left: usize| {
        let [(left_bytes, left_scale), (right_bytes, right_scale)] = [sites[left], sites[left + 1]];
        // Bytes that change site are misplaced, so only the lightest sites may lose theirs.
        let crosses = members[left].site() != members[left + 1].site();
        let penalty = if crosses { left_bytes.min(right_bytes) / lightest } else { 1.0 };
        (penalty * (weights[left] + weights[left + 1]) / left_scale.min(right_scale)) as f32
    };
    (0..members.len() - 1).map(harm).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    struct Object {
        site: u64,
        stake: Stake,
        survives: bool,
    }

    impl Member for Object {
        fn site(&self) -> Site {
            Site(self.site)
        }

        fn stake(&mut self) -> &mut Stake {
            &mut self.stake
        }
    }

    fn object(site: u64, bytes: f64, survives: bool) -> Object {
        Object { site, stake: Stake { bytes, variance: bytes * bytes }, survives }
    }

    fn surviving(objects: &[Object]) -> f64 {
        objects.iter().filter(|object| object.survives).map(|object| object.stake.bytes).sum()
    }

    #[test]
    fn a_leak_keeps_its_bytes_among_two_hundred_times_as_much_garbage() {
        fastrand::seed(1);
        let sites = [(0, 50_000), (1, 512), (2, 50_000)];
        let mut objects: Vec<Object> = sites
            .iter()
            .flat_map(|&(site, count)| (0..count).map(move |_| object(site, 1.0, site == 1)))
            .collect();
        thin(&mut objects, 1000.0, |_| 1.0, drop);
        assert_eq!(objects.len(), 1000);
        assert!((surviving(&objects) - 512.0).abs() < 40.0, "{}", surviving(&objects));
        assert!(objects.iter().filter(|object| object.survives).count() > 25);
    }

    #[test]
    fn a_tight_budget_halves_costly_garbage_before_it_moves_a_leaks_bytes() {
        for seed in 0..50 {
            fastrand::seed(seed);
            let sites = [(0, 70.0), (1, 1.0), (2, 25.0), (3, 70.0)];
            let six = |(site, bytes)| (0..6).map(move |_| object(site, bytes, site == 1));
            let mut objects: Vec<Object> = sites.into_iter().flat_map(six).collect();
            thin(&mut objects, 12.0, |object| [2.0, 0.5, 1.2, 0.5][object.site as usize], drop);
            assert_eq!(surviving(&objects), 6.0);
        }
    }

    #[test]
    fn mixed_fates_and_weights_are_unbiased() {
        fastrand::seed(2);
        let trial = |_| {
            let mut objects: Vec<Object> =
                (0..60).map(|n| object(n / 7, (1 + n % 3) as f64, n % 3 == 0)).collect();
            thin(&mut objects, 6.0, |_| 1.0, drop);
            surviving(&objects)
        };
        let mean = (0..4000).map(trial).sum::<f64>() / 4000.0;
        assert!((mean - 20.0).abs() < 1.0, "{mean}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(3), ..ProptestConfig::default() })]
        #[test]
        fn the_budget_is_met_and_no_byte_is_lost(
            mut samples in prop::collection::vec((0..5_u64, 1..1000_u32), 1..200),
            budget in 0..500_u32,
        ) {
            samples.sort_by_key(|&(site, _)| site);
            let mut objects: Vec<Object> = samples.iter().map(|&(site, bytes)| object(site, bytes.into(), true)).collect();
            let (before, cost) = (surviving(&objects), |object: &Object| (1 + object.site) as f64);
            thin(&mut objects, budget.into(), cost, drop);
            prop_assert!(objects.len() == 1 || objects.iter().map(cost).sum::<f64>() <= budget.into());
            prop_assert_eq!(surviving(&objects), before);
        }
    }
}
