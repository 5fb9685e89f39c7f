//! The call graph, made acyclic.
//!
//! Functions are ranked callees first. A reference to a function of a later rank closes a cycle, and its user
//! treats that function as unknown. A function whose address is taken is put first too, but never at the cost of a call.

use super::{FunctionId, Program};

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Dependency {
    pub function: FunctionId,
    pub is_called: bool,
    /// Its summary is ready before its user is analysed.
    pub is_earlier: bool,
}

/// Its lists are indexed by the functions' [numbers](Program::number).
pub(crate) struct CallGraph {
    pub functions: Vec<FunctionId>,
    pub dependencies: Vec<Vec<Dependency>>,
}

impl CallGraph {
    pub fn new(program: &Program) -> CallGraph {
        let functions = Vec::from_iter(program.functions());
        let dependencies_of = |&id: &FunctionId| {
            let references = program.unit(id).functions[id.index as usize].references.iter();
            let resolved = references.filter_map(|reference| {
                let function = program.resolve(id, reference.name, reference.is_external)?;
                Some(Dependency { function, is_called: reference.is_called, is_earlier: false })
            });
            resolved.collect()
        };
        let mut graph = CallGraph { dependencies: functions.iter().map(dependencies_of).collect(), functions };
        let by_references = graph.post_order(program, 0..graph.functions.len(), |_| true);
        let by_calls = graph.post_order(program, by_references, |dependency| dependency.is_called);
        let mut ranks = vec![0; by_calls.len()];
        for (rank, &number) in by_calls.iter().enumerate() {
            ranks[number] = rank;
        }
        for (number, dependencies) in graph.dependencies.iter_mut().enumerate() {
            for dependency in dependencies {
                dependency.is_earlier = ranks[program.number(dependency.function)] < ranks[number];
            }
        }
        graph
    }

    fn post_order(
        &self,
        program: &Program,
        roots: impl IntoIterator<Item = usize>,
        is_followed: impl Fn(&Dependency) -> bool,
    ) -> Vec<usize> {
        let mut order = Vec::with_capacity(self.functions.len());
        let mut is_seen = vec![false; self.functions.len()];
        let mut path = Vec::new();
        for root in roots {
            if !std::mem::replace(&mut is_seen[root], true) {
                path.push((root, self.dependencies[root].iter()));
            }
            while let Some((number, rest)) = path.last_mut() {
                let mut targets =
                    rest.filter(|dependency| is_followed(dependency)).map(|it| program.number(it.function));
                if let Some(next) = targets.find(|&target| !is_seen[target]) {
                    is_seen[next] = true;
                    path.push((next, self.dependencies[next].iter()));
                } else {
                    order.push(*number);
                    path.pop();
                }
            }
        }
        order
    }
}
