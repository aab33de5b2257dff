//! Which calls lead to the allocation? The call tree, from the roots.

use foldhash::HashMap;
use serde::Serialize;

use super::branches::{Branch, Names, order};
use super::{Figures, Options, View};
use crate::profile::{Event, FrameId, Id, Profile, StackId, Stacks};
use crate::report::{Document, Table, units};
use crate::stats::Estimate;

#[derive(Serialize)]
pub struct Tree {
    #[serde(skip)]
    event: Event,
    rows: Vec<Root>,
}

#[derive(Serialize)]
struct Root {
    #[serde(flatten)]
    call: Call,
    callees: Vec<Call>,
}

#[derive(Serialize)]
struct Call {
    #[serde(flatten)]
    branch: Branch,
    /// Allocated in this frame itself.
    self_bytes: u64,
}

/// A stack that is listed, or whose callees may be.
#[derive(Default)]
struct Node {
    children: Vec<StackId>,
    own: Estimate,
    /// Of the children that are not listed.
    rest: Estimate,
    rest_count: usize,
    total: Estimate,
}

/// A line of the tree that is still to be written.
enum Line {
    Stack { stack: StackId, depth: usize },
    Remainder(Branch),
}

impl Tree {
    pub fn of(profile: &Profile, options: &Options) -> Tree {
        let names = Names::new(profile, options);
        let (stacks, merged) = profile.sampled_stacks(|frame| names.of(frame));
        let mut nodes = listed_nodes(profile, &stacks, &merged, &names, options);
        let top = nodes.remove(&StackId::EMPTY).unwrap_or_default();
        let mut rows: Vec<Root> = Vec::new();
        if top.own.weight > 0 {
            let branch = names.branch(0, FrameId::default(), top.own);
            rows.push(Root { call: Call { branch, self_bytes: top.own.weight }, callees: Vec::new() });
        }
        let mut pending = top.lines_under(0);
        while let Some(line) = pending.pop() {
            let call = match line {
                Line::Remainder(branch) => Call { branch, self_bytes: 0 },
                Line::Stack { stack, depth } => {
                    let node = nodes.remove(&stack).unwrap_or_default();
                    // A remainder without a listed callee beside it would say nothing new.
                    if !node.children.is_empty() {
                        pending.extend(node.lines_under(depth + 1));
                    }
                    Call {
                        branch: names.branch(depth, stacks.leaf(stack), node.total),
                        self_bytes: node.own.weight,
                    }
                }
            };
            match rows.last_mut() {
                Some(root) if call.branch.depth > 0 => root.callees.push(call),
                _ => rows.push(Root { call, callees: Vec::new() }),
            }
        }
        Tree { event: profile.event, rows }
    }
}

impl Node {
    /// Last first, to be popped in reading order.
    fn lines_under(&self, depth: usize) -> Vec<Line> {
        let remainder = (self.rest_count > 0)
            .then(|| Line::Remainder(Branch::remainder(depth, self.rest_count, self.rest)));
        remainder
            .into_iter()
            .chain(self.children.iter().rev().map(|&stack| Line::Stack { stack, depth }))
            .collect()
    }
}

/// By stack of the merged tree, its own weight and that of all its callees.
fn total_weights(profile: &Profile, stacks: &Stacks, merged: &[StackId]) -> Vec<u64> {
    let mut weights = vec![0_u64; stacks.id_limit()];
    for sample in &profile.samples {
        let weight = &mut weights[merged[sample.stack.index()].index()];
        *weight = weight.saturating_add(sample.weight);
    }
    for stack in (1..stacks.id_limit()).rev().map(StackId::from_index) {
        let parent = stacks.parent(stack).index();
        weights[parent] = weights[parent].saturating_add(weights[stack.index()]);
    }
    weights
}

/// Weights alone decide what is listed, so that the millions of other stacks need no full estimate.
fn listed_nodes(
    profile: &Profile,
    stacks: &Stacks,
    merged: &[StackId],
    names: &Names,
    options: &Options,
) -> HashMap<StackId, Node> {
    let ids = || (1..stacks.id_limit()).map(StackId::from_index);
    let weights = total_weights(profile, stacks, merged);
    let mut roots: Vec<StackId> = ids().filter(|&stack| stacks.parent(stack) == StackId::EMPTY).collect();
    roots.sort_by_key(|&root| order(root, weights[root.index()]));
    let first_unlisted_root = roots.get(options.top).map(|&root| order(root, weights[root.index()]));

    let mut nodes: HashMap<StackId, Node> = [(StackId::EMPTY, Node::default())].into_iter().collect();
    let mut depths: HashMap<StackId, usize> = [(StackId::EMPTY, 0)].into_iter().collect();
    // For each stack, itself if it is listed, or else the nearest of its callers that is.
    let mut homes = vec![StackId::EMPTY; stacks.id_limit()];
    for stack in ids() {
        let (parent, weight) = (stacks.parent(stack), weights[stack.index()]);
        homes[stack.index()] = homes[parent.index()];
        if homes[parent.index()] != parent {
            continue;
        }
        let (depth, node) = (depths[&parent] + 1, nodes.entry(parent).or_default());
        let within_top =
            depth > 1 || first_unlisted_root.as_ref().is_none_or(|last| order(stack, weight) < *last);
        if names.is_listed(weight) && within_top && depth <= options.depth.unwrap_or(usize::MAX) {
            node.children.push(stack);
            homes[stack.index()] = stack;
            depths.insert(stack, depth);
        } else {
            node.rest_count += 1;
        }
    }
    for sample in &profile.samples {
        let stack = merged[sample.stack.index()];
        let node = nodes.entry(homes[stack.index()]).or_default();
        *(if homes[stack.index()] == stack { &mut node.own } else { &mut node.rest }) += sample.into();
        node.total += sample.into();
    }
    for stack in ids().rev().filter(|&stack| homes[stack.index()] == stack) {
        let total = nodes[&stack].total;
        nodes.entry(stacks.parent(stack)).or_default().total += total;
    }
    nodes.values_mut().for_each(|node| node.children.sort_by_key(|&it| order(it, weights[it.index()])));
    nodes
}

impl View for Tree {
    fn describe(&self, document: &mut Document) {
        let total: f64 = self.rows.iter().map(|root| root.call.branch.figures.bytes as f64).sum();
        let weight = |weight: u64| units::weight(self.event, weight as f64);
        let mut table = Table::new(&[super::weight_title(self.event), "share", "95%", "self"], "calls");
        let calls = self.rows.iter().flat_map(|root| [&root.call].into_iter().chain(&root.callees));
        for Call { branch, self_bytes } in calls {
            let Figures { bytes, .. } = branch.figures;
            let own = if *self_bytes > 0 { weight(*self_bytes) } else { String::new() };
            let cells = [weight(bytes), units::share(bytes as f64, total), branch.figures.margin(), own];
            table.row(cells, &branch.name).depth(branch.depth).emphasis(branch.application);
        }
        document.table(table);
    }
}
