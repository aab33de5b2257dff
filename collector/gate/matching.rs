//! Pairs the sites of two builds, across shifted lines and renumbered lambdas.

use std::collections::BTreeMap;

use super::side::Site;
use super::stable_name;

/// Above this many pairs of lines in one method, only equal line numbers match.
const MAX_ALIGNMENT: usize = 1 << 22;

/// A site, and its bytes on the scale of the comparison.
pub type Weighed<'a> = (&'a Site, f64);
/// The same site in the base and in the new build; one of them may be missing.
pub type Pair<'a> = [Option<&'a Site>; 2];

pub fn pair_sites<'a>(sides: [Vec<Weighed<'a>>; 2]) -> Vec<Pair<'a>> {
    let mut methods: BTreeMap<String, [Vec<Weighed>; 2]> = BTreeMap::new();
    for (side, sites) in sides.into_iter().enumerate() {
        for site in sites {
            methods.entry(stable_name(&site.0.name)).or_default()[side].push(site);
        }
    }
    let pair_method = |mut lines: [Vec<Weighed<'a>>; 2]| {
        lines.iter_mut().for_each(|lines| lines.sort_by_key(|(site, _)| site.line));
        pair_lines(&lines[0], &lines[1])
    };
    methods.into_values().flat_map(pair_method).collect()
}

/// An edit shifts lines but keeps their order, so this aligns them as a text diff does.
fn pair_lines<'a>(base: &[Weighed<'a>], new: &[Weighed<'a>]) -> Vec<Pair<'a>> {
    let unshifted = |(before, after): (&Weighed, &Weighed)| before.0.line == after.0.line;
    if base.len() == new.len() && base.iter().zip(new).all(unshifted)
        || base.len() * new.len() > MAX_ALIGNMENT
    {
        return pair_equal_lines(base, new);
    }
    // best[i][j] is the highest score for base[i..] and new[j..].
    let mut best = vec![vec![0.0_f64; new.len() + 1]; base.len() + 1];
    let if_paired =
        |best: &[Vec<f64>], i: usize, j: usize| Some(likeness(base[i], new[j])? + best[i + 1][j + 1]);
    for i in (0..base.len()).rev() {
        for j in (0..new.len()).rev() {
            best[i][j] = if_paired(&best, i, j).unwrap_or(0.0).max(best[i + 1][j]).max(best[i][j + 1]);
        }
    }
    let (mut pairs, mut i, mut j) = (Vec::new(), 0, 0);
    while i < base.len() || j < new.len() {
        let pair = if i < base.len() && j < new.len() && if_paired(&best, i, j) == Some(best[i][j]) {
            [Some(base[i].0), Some(new[j].0)]
        } else if j == new.len() || (i < base.len() && best[i + 1][j] >= best[i][j + 1]) {
            [Some(base[i].0), None]
        } else {
            [None, Some(new[j].0)]
        };
        (i, j) = (i + usize::from(pair[0].is_some()), j + usize::from(pair[1].is_some()));
        pairs.push(pair);
    }
    pairs
}

fn pair_equal_lines<'a>(base: &[Weighed<'a>], new: &[Weighed<'a>]) -> Vec<Pair<'a>> {
    let mut lines: BTreeMap<u32, Pair> = BTreeMap::new();
    for (side, sites) in [base, new].into_iter().enumerate() {
        sites.iter().for_each(|(site, _)| lines.entry(site.line).or_default()[side] = Some(site));
    }
    lines.into_values().collect()
}

/// None if the two cannot be one line of code. Large sites count for more, so that a line with a stray
/// sample never pushes them out of step.
fn likeness((before, base_bytes): Weighed, (after, new_bytes): Weighed) -> Option<f64> {
    let (less, more) = (base_bytes.min(new_bytes), base_bytes.max(new_bytes).max(f64::MIN_POSITIVE));
    let same_line = if before.line == after.line { 0.25 } else { 0.0 };
    let same_class = before.shares_a_class_with(after);
    let score = if same_class { 1.0 + less / more + same_line } else { same_line };
    (score > 0.0).then(|| score * less.sqrt())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    type Line = (u32, &'static str, f64);

    fn lines(base: &[Line], new: &[Line]) -> Vec<[u32; 2]> {
        let site = |&(line, class, bytes): &Line| {
            (Site { line, classes: vec![class.into()], ..Site::default() }, bytes)
        };
        let sides = [base, new].map(|lines| lines.iter().map(site).collect::<Vec<_>>());
        let pairs = pair_sites(
            sides.each_ref().map(|sites| sites.iter().map(|(site, bytes)| (site, *bytes)).collect()),
        );
        pairs.iter().map(|pair| pair.map(|site| site.map_or(0, |site| site.line))).collect()
    }

    #[test]
    fn an_inserted_line_is_told_from_the_one_that_it_pushed_down() {
        let base = [(10, "byte[]", 100.0), (11, "int[]", 50.0)];
        let new = [(10, "byte[]", 500.0), (11, "byte[]", 103.0), (12, "int[]", 48.0)];
        assert_eq!(lines(&base, &new), [[0, 10], [10, 11], [11, 12]]);
    }

    #[test]
    fn a_line_that_grew_keeps_its_partner() {
        let base = [(10, "byte[]", 100.0), (11, "byte[]", 200.0)];
        assert_eq!(lines(&base, &[(10, "byte[]", 200.0), (11, "byte[]", 50.0)]), [[10, 10], [11, 11]]);
        assert_eq!(lines(&base, &[(20, "byte[]", 200.0), (21, "byte[]", 200.0)]), [[10, 20], [11, 21]]);
    }

    #[test]
    fn another_class_on_another_line_is_another_site() {
        assert_eq!(lines(&[(10, "byte[]", 9.0)], &[(12, "int[]", 9.0)]), [[10, 0], [0, 12]]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..ProptestConfig::default() })]

        #[test]
        fn a_shift_pairs_every_line(sizes in prop::collection::vec(1.0..1e6, 1..12), shift in 0..20_u32) {
            let method = |first: u32| (first..).zip(&sizes).map(|(line, &size)| (line, "byte[]", size)).collect::<Vec<_>>();
            let expected: Vec<_> = (1..=sizes.len() as u32).map(|line| [line, line + shift]).collect();
            prop_assert_eq!(lines(&method(1), &method(1 + shift)), expected);
        }
    }
}
