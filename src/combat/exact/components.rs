//! The components of a graph: its strongly connected components, by Tarjan's method without recursion.

/// For each node, its successors.
#[derive(Default)]
pub struct Links {
    ends: Vec<u32>,
    targets: Vec<u32>,
}

impl Links {
    /// Adds the next node.
    pub fn push(&mut self, targets: impl IntoIterator<Item = u32>) {
        self.targets.extend(targets);
        self.ends.push(self.targets.len() as u32);
    }

    pub fn of(&self, node: u32) -> &[u32] {
        &self.targets[self.span(node)]
    }

    /// The places of a node's links among all.
    pub fn span(&self, node: u32) -> std::ops::Range<usize> {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        start as usize..self.ends[node as usize] as usize
    }

    /// Every node, in sets that can all reach each other. A set comes after all that it can reach.
    pub fn components(&self) -> Components {
        const UNSEEN: u32 = u32::MAX;
        const DONE: u32 = u32::MAX - 1;
        // A node's place on `open`, and then the lowest place that it is known to reach.
        let mut lowest = vec![UNSEEN; self.ends.len()];
        let (mut components, mut open, mut path) =
            (Self::default(), Vec::new(), Vec::<(u32, usize, usize)>::new());
        for root in 0..self.ends.len() as u32 {
            let mut entering = (lowest[root as usize] == UNSEEN).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    lowest[node as usize] = open.len() as u32;
                    path.push((node, open.len(), 0));
                    open.push(node);
                }
                let Some((node, place, tried)) = path.last_mut() else { break };
                match self.of(*node).get(*tried) {
                    Some(&next) if lowest[next as usize] == UNSEEN => entering = Some(next),
                    Some(&next) => {
                        lowest[*node as usize] = lowest[*node as usize].min(lowest[next as usize]);
                        *tried += 1;
                    }
                    None => {
                        if lowest[*node as usize] as usize == *place {
                            components.push(
                                open.drain(*place..).rev().inspect(|&member| lowest[member as usize] = DONE),
                            );
                        }
                        path.pop();
                    }
                }
            }
        }
        Components(components)
    }
}

#[derive(Default)]
pub struct Components(Links);

impl Components {
    pub fn len(&self) -> usize {
        self.0.ends.len()
    }

    pub fn get(&self, index: usize) -> &[u32] {
        self.0.of(index as u32)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        (0..self.0.ends.len() as u32).map(|component| self.0.of(component))
    }

    /// For each node, the number of its component.
    pub fn numbers(&self) -> Vec<u32> {
        let mut numbers = vec![0; self.0.targets.len()];
        for (members, number) in self.iter().zip(0..) {
            members.iter().for_each(|&member| numbers[member as usize] = number);
        }
        numbers
    }
}
