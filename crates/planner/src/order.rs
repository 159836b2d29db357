//! The order of lookups and formulas: each after the fields that it reads.

use fieldwright_core::{Contract, Error, ErrorKind, Field, FieldId};
use petgraph::Direction;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

/// Where each field stands among the lookups and formulas.
#[derive(Default)]
pub(crate) struct Order {
    depths: Vec<u32>,
    cycles: Vec<(Vec<FieldId>, String)>,
}

impl Order {
    pub(crate) fn of(contract: &Contract) -> Self {
        let edges = contract.planned().flat_map(|field| inputs(field).map(|input| (input.0, field.id.0)));
        let graph = DiGraph::<(), ()>::from_edges(edges);
        let mut order = Self { depths: vec![0; graph.node_count()], cycles: Vec::new() };
        if graph.edge_count() == 0 {
            return order;
        }
        // Components come with readers first.
        for component in kosaraju_scc(&graph).into_iter().rev() {
            let node = component[0];
            if component.len() > 1 || graph.contains_edge(node, node) {
                order.cycles.push(name_cycle(contract, &graph, component));
                continue;
            }
            let inputs = graph.neighbors_directed(node, Direction::Incoming);
            order.depths[node.index()] = inputs.map(|at| order.depths[at.index()] + 1).max().unwrap_or(0);
        }
        order
    }

    pub(crate) fn depth(&self, field: FieldId) -> u32 {
        self.depths.get(field.index()).copied().unwrap_or(0)
    }

    /// The cycle that holds `field`, in words.
    pub(crate) fn cycle(&self, field: FieldId) -> Option<&str> {
        self.cycles.iter().find(|(members, _)| members.contains(&field)).map(|(_, words)| words.as_str())
    }
}

/// The fields that a field's lookup and formula read.
pub fn inputs(field: &Field) -> impl Iterator<Item = FieldId> {
    let by_formula = field.derive.iter().flat_map(|formula| formula.inputs.iter().copied());
    field.lookup.iter().map(|lookup| lookup.by).chain(by_formula)
}

/// Follows inputs inside a component until one comes round again.
fn name_cycle(
    contract: &Contract,
    graph: &DiGraph<(), ()>,
    mut component: Vec<NodeIndex>,
) -> (Vec<FieldId>, String) {
    component.sort();
    let (mut walk, mut next) = (Vec::new(), component[0]);
    while !walk.contains(&next) {
        walk.push(next);
        let inputs = graph.neighbors_directed(next, Direction::Incoming);
        next = inputs.filter(|input| component.binary_search(input).is_ok()).min().unwrap_or(next);
    }
    let ring = walk.iter().skip_while(|node| **node != next).chain([&next]);
    let paths: Vec<&str> = ring.map(|node| contract.fields[node.index()].path.as_str()).collect();
    let members = component.iter().map(|node| FieldId(node.index() as u32)).collect();
    (members, format!("formulas form a cycle: {}", paths.join(" -> ")))
}

/// Names a cycle among the contract's lookups and formulas, if there is one.
pub fn check_order(contract: &Contract) -> Result<(), Error> {
    match Order::of(contract).cycles.pop() {
        Some((members, words)) => {
            Err(Error::new(ErrorKind::Contract, words).in_field(&contract.field(members[0]).path))
        }
        None => Ok(()),
    }
}
