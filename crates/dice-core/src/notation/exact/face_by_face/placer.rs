//! Places the members of one pool on its faces.
//!
//! This part knows nothing of the formula. It says how many of the kept members can show the next
//! face, in how many ways, and what is then left to place. A pool may have several *kinds* of
//! member, such as d6 and d8, which are placed on each face one after the other.

use num_bigint::BigUint;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use crate::exact::cost::{self, Cost};
use crate::exact::weights::Weights;
use crate::notation::bounds::Bounds;
use crate::notation::diagnostic::Diagnostic;
use crate::notation::exact::meter::{HeldMemory, Meter};
use crate::notation::pool::{Aggregate, End, Keep, kept_range};

/// How many members of each kind a pool has, and in how many ways it has that many.
pub(crate) struct Composition {
    pub counts: Vec<u32>,
    pub ways: BigUint,
}

impl Composition {
    fn size(&self) -> usize {
        self.counts.iter().sum::<u32>() as usize
    }
}

/// A pool whose members are independent, and what is asked of it.
pub(crate) struct IndependentPool {
    /// The weights of each kind of member.
    kinds: Vec<Weights>,
    compositions: Vec<Composition>,
    keeps: Vec<Keep>,
    aggregates: Vec<Aggregate>,
}

impl IndependentPool {
    pub(crate) fn new(
        mut kinds: Vec<Weights>,
        compositions: Vec<Composition>,
        keeps: &[Keep],
        aggregates: Vec<Aggregate>,
    ) -> Self {
        if let Some(starts) = starts_of_alike_faces(&aggregates) {
            let start_of = |face| starts[starts.partition_point(|&it| it <= face).max(1) - 1];
            kinds = kinds.into_iter().map(|kind| kind.map(&start_of)).collect();
        }
        Self { kinds, compositions, keeps: keeps.to_vec(), aggregates }
    }

    /// Whether the kept members are reached sooner from the lowest face, and may be placed so.
    pub(super) fn is_quicker_from_lowest(&self) -> bool {
        let size = self.compositions.iter().map(Composition::size).max().unwrap_or(0);
        let kept = kept_range(&self.keeps, size);
        let needs_order = |it: &Aggregate| matches!(it, Aggregate::Nth(_) | Aggregate::Lowest);
        kept.end < size - kept.start && !self.aggregates.iter().any(needs_order)
    }

    /// How many of the highest kept members matter: all of them, unless only `nth` is asked.
    fn members_that_matter(&self) -> u32 {
        self.aggregates.iter().map(|it| it.rank().unwrap_or(u32::MAX)).max().unwrap_or(0)
    }
}

/// If only `count` is asked, the faces fall into a few ranges within which they are all alike.
/// This gives the first value of each range, rising. For the lowest range, it gives the last.
fn starts_of_alike_faces(aggregates: &[Aggregate]) -> Option<Vec<i64>> {
    let mut starts = Vec::new();
    for aggregate in aggregates {
        let Aggregate::Count(condition) = aggregate else { return None };
        let Bounds { low, high } = condition.values();
        starts.extend((low > i64::MIN).then_some(low));
        starts.extend(high.checked_add(1));
    }
    starts.push(starts.iter().min()? - 1);
    starts.sort_unstable();
    Some(starts)
}

/// What is left to place of one pool.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Unplaced {
    /// How many members of each kind.
    counts: Vec<u32>,
    /// How many members will be dropped before any more are kept.
    to_drop: u32,
    /// How many members will be kept after those.
    to_keep: u32,
}

/// An index into a [`Placer`]'s list of what can be [`Unplaced`].
pub(super) type UnplacedId = usize;

/// No more members matter, and the ways of all of them are counted.
pub(super) const FINISHED: UnplacedId = 0;

/// The face that one kind of member is being placed on.
pub(super) struct Face<'a> {
    pub value: i64,
    /// The pool's next face. It is the same one if another kind has it too.
    pub next: Option<i64>,
    /// The range of the pool's faces after this one.
    pub values_left: Bounds,
    /// The most members that the pool keeps.
    pub most_kept: u32,
    kind: usize,
    /// The ways in which one member shows this face.
    ways: &'a BigUint,
    /// The ways in which one member shows a later face.
    later_ways: BigUint,
    /// The kind that its other members belong to from now on.
    later_kind: usize,
}

/// One choice of how many members show a face.
pub(super) struct FaceChoice {
    /// How many of them are kept.
    pub kept: u32,
    pub unplaced: UnplacedId,
    pub ways: BigUint,
}

/// What is left of the faces of one kind of member.
#[derive(Default, PartialEq)]
struct FacesLeft<'a> {
    /// The sum of their weights.
    ways: BigUint,
    /// Each with its weight, and the next one last.
    faces: Vec<(i64, &'a BigUint)>,
}

/// A pool part of the way through its faces.
pub(super) struct Placer<'a> {
    meter: &'a Meter<'a>,
    pool: &'a IndependentPool,
    /// The end of the faces that placing starts from.
    first: End,
    kinds: Vec<FacesLeft<'a>>,
    most_kept: u32,
    unplaced: Vec<Unplaced>,
    unplaced_ids: FxHashMap<Unplaced, UnplacedId>,
    memory: HeldMemory<'a>,
}

impl<'a> Placer<'a> {
    pub(super) fn new(meter: &'a Meter<'a>, pool: &'a IndependentPool, first: End) -> Self {
        let all_faces = |kind: &'a Weights| {
            let mut faces: Vec<_> = kind.iter().collect();
            if first == End::Lowest {
                faces.reverse();
            }
            FacesLeft { ways: kind.total(), faces }
        };
        Self {
            meter,
            pool,
            first,
            kinds: pool.kinds.iter().map(all_faces).collect(),
            most_kept: 0,
            unplaced: vec![Unplaced::default()],
            unplaced_ids: FxHashMap::default(),
            memory: meter.hold(0.0),
        }
    }

    /// What can be unplaced before the first face, and in how many ways.
    pub(super) fn starts(&mut self) -> Vec<(UnplacedId, &'a BigUint)> {
        let pool = self.pool;
        let start = |composition: &'a Composition| {
            let size = composition.size();
            let kept = kept_range(&pool.keeps, size);
            let to_drop = match self.first {
                _ if kept.is_empty() => 0,
                End::Lowest => kept.start as u32,
                End::Highest => (size - kept.end) as u32,
            };
            let to_keep = pool.members_that_matter().min(kept.len() as u32);
            self.most_kept = self.most_kept.max(to_keep);
            let counts = composition.counts.clone();
            (self.id_of(&Unplaced { counts, to_drop, to_keep }), &composition.ways)
        };
        pool.compositions.iter().map(start).collect()
    }

    pub(super) fn next_face(&self) -> Option<i64> {
        self.first.of(self.kinds.iter().filter_map(FacesLeft::next))
    }

    /// Takes the [next face](Self::next_face) from one of the kinds that have it.
    pub(super) fn take_next_face(&mut self) -> Result<Face<'a>, Diagnostic> {
        self.meter.pay_nanos(800.0 + 30.0 * self.kinds.len() as f64)?;
        let face = self.next_face();
        let kind = self.kinds.iter().position(|it| it.next() == face).expect("one kind has it");
        let (value, ways) = self.kinds[kind].faces.pop().expect("there is a next face");
        self.kinds[kind].ways -= ways;
        let later_ways = self.kinds[kind].ways.clone();

        // Kinds whose faces are alike from here on are merged: below 7, a d8 is just like a d6.
        let is_alike = |&other: &usize| other != kind && self.kinds[other] == self.kinds[kind];
        let later_kind = (0..self.kinds.len()).find(is_alike).unwrap_or(kind);
        if later_kind != kind {
            self.kinds[kind] = FacesLeft::default();
        }
        let ranges = self.kinds.iter().filter_map(FacesLeft::range);
        let values_left = ranges.reduce(Bounds::union).unwrap_or(Bounds::exactly(0));
        let (next, most_kept) = (self.next_face(), self.most_kept);
        Ok(Face { value, next, values_left, most_kept, kind, ways, later_ways, later_kind })
    }

    /// Every number of members that can show the face. Those that finish the pool are one choice.
    pub(super) fn choices(
        &mut self,
        face: &Face,
        id: UnplacedId,
    ) -> Result<Vec<FaceChoice>, Diagnostic> {
        let before = self.unplaced[id].clone();
        let members = before.counts[face.kind];
        let to_finish = before.to_drop + before.to_keep;
        // At a kind's last face, all its members must be placed.
        let fewest = if face.later_ways.is_zero() { members } else { 0 };
        let unfinished = fewest..to_finish.min(members + 1);
        self.meter.pay(face.cost_of_choices(members, unfinished.len()))?;

        let mut choices = Vec::with_capacity(unfinished.len() + 1);
        let mut after = before.clone();
        // This is (members choose placed) * ways^placed.
        let mut ways = face.ways.pow(fewest);
        // By Horner's rule, this adds up those ways times the ways of the other members.
        let mut unfinished_ways = BigUint::ZERO;
        for placed in unfinished {
            let kept = placed.saturating_sub(before.to_drop);
            after.to_drop = before.to_drop.saturating_sub(placed);
            after.to_keep = before.to_keep - kept;
            after.counts.clone_from(&before.counts);
            after.counts[face.kind] = 0;
            after.counts[face.later_kind] += members - placed;
            unfinished_ways = unfinished_ways * &face.later_ways + &ways;
            let next_ways = &ways * face.ways * (members - placed) / (placed + 1);
            choices.push(FaceChoice { kept, unplaced: self.id_of(&after), ways });
            ways = next_ways;
        }
        if members >= to_finish {
            let unfinished_ways = unfinished_ways * face.later_ways.pow(members + 1 - to_finish);
            let finishing_ways = face.all_ways(members) - unfinished_ways;
            let ways = finishing_ways * self.ways_of_other_kinds(face, id)?;
            choices.push(FaceChoice { kept: before.to_keep, unplaced: FINISHED, ways });
        }
        Ok(choices)
    }

    /// The ways in which the unplaced members can show this face or any later one.
    pub(super) fn all_ways(&self, face: &Face, id: UnplacedId) -> Result<BigUint, Diagnostic> {
        let members = self.unplaced[id].counts.get(face.kind).copied().unwrap_or(0);
        self.meter.pay(face.cost_of_choices(members, 0))?;
        Ok(face.all_ways(members) * self.ways_of_other_kinds(face, id)?)
    }

    fn ways_of_other_kinds(&self, face: &Face, id: UnplacedId) -> Result<BigUint, Diagnostic> {
        let mut product = BigUint::from(1u32);
        for (kind, &members) in self.unplaced[id].counts.iter().enumerate() {
            if kind != face.kind && members > 0 {
                let ways = self.kinds[kind].ways.pow(members);
                self.meter.pay_nanos(cost::product_nanos(&ways, &ways))?;
                product *= ways;
            }
        }
        Ok(product)
    }

    fn id_of(&mut self, unplaced: &Unplaced) -> UnplacedId {
        if let Some(&id) = self.unplaced_ids.get(unplaced) {
            return id;
        }
        self.memory.grow(200.0 + 8.0 * unplaced.counts.len() as f64);
        self.unplaced_ids.insert(unplaced.clone(), self.unplaced.len());
        self.unplaced.push(unplaced.clone());
        self.unplaced.len() - 1
    }
}

impl FacesLeft<'_> {
    fn next(&self) -> Option<i64> {
        self.faces.last().map(|&(face, _)| face)
    }

    fn range(&self) -> Option<Bounds> {
        Some(Bounds::of_values(&[self.faces.first()?.0, self.next()?]))
    }
}

impl Face<'_> {
    /// The ways in which this many members can show this face or a later one.
    fn all_ways(&self, members: u32) -> BigUint {
        (self.ways + &self.later_ways).pow(members)
    }

    /// See [`cost`] for how it was measured.
    fn cost_of_choices(&self, members: u32, choices: usize) -> Cost {
        let bits_each = self.ways.bits().max(self.later_ways.bits()) as f64;
        let bits = bits_each * f64::from(members);
        let words = cost::words(bits);
        let each_choice = 300.0 + 3.0 * cost::multiply_nanos(words, cost::words(bits_each));
        Cost {
            nanos: 400.0 + cost::multiply_nanos(words, words) + choices as f64 * each_choice,
            bytes: choices as f64 * cost::entry_bytes(bits),
        }
    }
}
