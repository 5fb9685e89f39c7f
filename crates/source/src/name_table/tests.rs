use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;

impl TableValue for u32 {}
impl TableValue for u8 {}

/// As a symbol is: equal by what it points to.
#[derive(Clone, Copy, Default)]
struct Handle(Option<&'static Cell<u8>>);

impl PartialEq for Handle {
    fn eq(&self, other: &Handle) -> bool {
        self.0 == other.0
    }
}

impl TableValue for Handle {
    fn is_identical(self, other: Handle) -> bool {
        self.0.map(Cell::as_ptr) == other.0.map(Cell::as_ptr)
    }
}

#[test]
fn a_handle_of_one_unit_never_stands_in_for_an_equal_one_that_is_kept() {
    let name = Name::new("handle");
    let [kept, of_unit] = [1, 1].map(|content| &*Box::leak(Box::new(Cell::new(content))));
    let mut table = NameTable::<Handle>::default();
    let start = table.mark();
    table.begin_recording();
    table.set(name, Handle(Some(kept)));
    let declaration = table.end_recording();
    table.begin_recording();
    table.get(name);
    let user = table.end_recording();

    table.roll_back(start);
    table.set(name, Handle(Some(of_unit)));
    assert!(table.holds(&user));

    table.roll_back(start);
    of_unit.set(2);
    table.set(name, Handle(Some(of_unit)));
    assert!(!table.holds(&user));

    table.roll_back(start);
    of_unit.set(1);
    table.replay(&declaration);
    assert!(table.get(name).is_identical(Handle(Some(kept))));
}

#[test]
fn a_recording_holds_where_its_first_reads_do() {
    let [read, written, restored] = ["read", "written", "restored"].map(Name::new);
    let mut table = NameTable::<u32>::default();
    table.set(read, 1);
    let start = table.mark();
    table.begin_recording();
    table.set(written, table.get(read) + 1);
    table.set(written, table.get(written) + 1);
    let outer = table.get(restored);
    table.set(restored, 9);
    table.set(restored, outer);
    let recording = table.end_recording();
    assert_eq!(recording.values(), [1, 3]);
    assert!(!recording.has_written(restored));

    table.roll_back(start);
    table.set(written, 7);
    assert!(table.holds(&recording));
    table.replay(&recording);
    assert_eq!(table.get(written), 3);
    table.set(read, 2);
    assert!(!table.holds(&recording));
}

#[test]
fn a_recording_that_saw_every_name_never_holds() {
    let mut table = NameTable::<u32>::default();
    table.begin_recording();
    assert_eq!(table.iter().count(), 0);
    let recording = table.end_recording();
    assert!(!table.holds(&recording));
}

/// Few names in few blocks, so that steps meet.
const INDICES: [usize; 6] = [0, 1, 31, 32, 33, 900];

#[derive(Clone, Debug)]
enum Step {
    Get(usize),
    Set(usize, u8),
    /// If it holds.
    Replay(usize),
    BeginOrEndRecording,
    Mark,
    RollBack(usize),
}

fn step() -> impl Strategy<Value = Step> {
    let index = || proptest::sample::select(&INDICES[..]);
    prop_oneof![
        3 => index().prop_map(Step::Get),
        4 => (index(), 0..3u8).prop_map(|(index, value)| Step::Set(index, value)),
        5 => (0..64usize).prop_map(Step::Replay),
        3 => Just(Step::BeginOrEndRecording),
        1 => Just(Step::Mark),
        2 => (0..8usize).prop_map(Step::RollBack),
    ]
}

type Values = BTreeMap<usize, u8>;

#[derive(Default)]
struct PlainRecording {
    reads: Values,
    writes: Values,
}

/// What a table means, with no care for speed.
struct PlainTable {
    values: Values,
    open: Option<PlainRecording>,
}

impl PlainTable {
    fn get(&mut self, index: usize) -> u8 {
        let value = self.values[&index];
        if let Some(open) = self.open.as_mut().filter(|open| !open.writes.contains_key(&index)) {
            open.reads.insert(index, value);
        }
        value
    }

    fn set(&mut self, index: usize, value: u8) {
        self.values.insert(index, value);
        if let Some(open) = &mut self.open {
            open.writes.insert(index, value);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_table_behaves_as_a_map_that_is_copied_at_each_mark(steps in proptest::collection::vec(step(), 0..120)) {
        let mut table = NameTable::<u8>::default();
        let mut plain = PlainTable { values: INDICES.map(|index| (index, 0)).into(), open: None };
        let mut marks = vec![(table.mark(), plain.values.clone())];
        let mut recordings = Vec::<(Recording<u8>, PlainRecording)>::new();
        for step in steps {
            match step {
                Step::Get(index) => assert_eq!(table.get(Name::from_index(index)), plain.get(index)),
                Step::Set(index, value) => {
                    table.set(Name::from_index(index), value);
                    plain.set(index, value);
                }
                Step::Replay(number) if !recordings.is_empty() => {
                    let (recording, PlainRecording { reads, writes }) = &recordings[number % recordings.len()];
                    let holds = reads.iter().all(|(index, value)| plain.values[index] == *value);
                    assert_eq!(table.holds(recording), holds);
                    assert_eq!(table.first_difference(recording).is_none(), holds);
                    if holds {
                        table.replay(recording);
                        for &index in reads.keys() {
                            plain.get(index);
                        }
                        for (&index, &value) in writes {
                            plain.set(index, value);
                        }
                    }
                }
                Step::BeginOrEndRecording => match plain.open.take() {
                    Some(mut open) => {
                        open.writes.retain(|index, value| open.reads.get(index) != Some(value));
                        recordings.push((table.end_recording(), open));
                    }
                    None => {
                        table.begin_recording();
                        plain.open = Some(PlainRecording::default());
                    }
                },
                Step::Mark => marks.push((table.mark(), plain.values.clone())),
                Step::RollBack(number) if plain.open.is_none() => {
                    marks.truncate(number % marks.len() + 1);
                    let (mark, values) = marks.last().unwrap();
                    table.roll_back(*mark);
                    plain.values = values.clone();
                }
                Step::Replay(_) | Step::RollBack(_) => {}
            }
            assert_eq!(Values::from(INDICES.map(|index| (index, table.peek(Name::from_index(index))))), plain.values);
        }
    }
}
