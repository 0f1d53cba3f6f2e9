//! The invocations of a launch, and the builtin variables that tell each where it is.

use spvlab_spirv::spv::BuiltIn;

use super::mask;

/// Invocations are numbered group by group. Where the global size is no multiple of the local one, the last
/// groups are smaller and leave gaps in the numbers.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub dimensions: u32,
    pub offset: [u32; 3],
    pub global: [u32; 3],
    pub local: [u32; 3],
    pub sub_group_size: u32,
}

impl Default for Grid {
    fn default() -> Self {
        Self { dimensions: 1, offset: [0; 3], global: [1; 3], local: [1; 3], sub_group_size: 1 }
    }
}

fn unflatten(index: u32, size: [u32; 3]) -> [u32; 3] {
    [index % size[0], index / size[0] % size[1], index / size[0] / size[1]]
}

fn each_dimension(value: impl Fn(usize) -> u32) -> [u32; 3] {
    [0, 1, 2].map(value)
}

impl Grid {
    fn groups(&self) -> [u32; 3] {
        each_dimension(|axis| self.global[axis].div_ceil(self.local[axis]))
    }

    /// Whether 32 bits can number the invocations, which the other methods rely on.
    pub fn is_countable(&self) -> bool {
        self.groups().into_iter().chain(self.local).try_fold(1u32, u32::checked_mul).is_some()
    }

    pub fn group_count(&self) -> u32 {
        self.groups().iter().product()
    }

    /// The number of invocations in a group that is not cut short.
    pub fn full_group_size(&self) -> u32 {
        self.local.iter().product()
    }

    pub fn size_of_group(&self, group: u32) -> [u32; 3] {
        let id = unflatten(group, self.groups());
        each_dimension(|axis| self.local[axis].min(self.global[axis] - id[axis] * self.local[axis]))
    }

    /// An invocation's group, and its index in that group.
    pub fn split(&self, invocation: u32) -> (u32, u32) {
        (invocation / self.full_group_size(), invocation % self.full_group_size())
    }

    fn group_id(&self, invocation: u32) -> [u32; 3] {
        unflatten(self.split(invocation).0, self.groups())
    }

    fn local_id(&self, invocation: u32) -> [u32; 3] {
        let (group, index) = self.split(invocation);
        unflatten(index, self.size_of_group(group))
    }

    pub fn global_id(&self, invocation: u32) -> [u32; 3] {
        let (group, local) = (self.group_id(invocation), self.local_id(invocation));
        each_dimension(|axis| (group[axis] * self.local[axis] + local[axis]).wrapping_add(self.offset[axis]))
    }

    /// Such as "invocation (9, 2) of work-group (1, 0)".
    pub fn describe(&self, invocation: u32) -> String {
        let spell = |[x, y, z]: [u32; 3]| match self.dimensions {
            1 => x.to_string(),
            2 => format!("({x}, {y})"),
            _ => format!("({x}, {y}, {z})"),
        };
        let (id, group) = (spell(self.global_id(invocation)), spell(self.group_id(invocation)));
        format!("invocation {id} of work-group {group}")
    }

    /// The components of a builtin variable, or nothing if a launch has no such builtin.
    pub fn builtin(builtin: BuiltIn) -> Option<Builtin> {
        fn scalar(value: u32) -> [u32; 3] {
            [value, 0, 0]
        }
        fn lanes(grid: &Grid, invocation: u32, select: fn(u64) -> u64) -> [u32; 3] {
            let own = 1 << (grid.split(invocation).1 % grid.sub_group_size);
            let lanes = select(own) & mask(grid.sub_group_size as u8);
            [lanes as u32, (lanes >> 32) as u32, 0]
        }
        fn group_size(grid: &Grid, invocation: u32) -> u32 {
            grid.size_of_group(grid.split(invocation).0).iter().product()
        }
        Some(match builtin {
            BuiltIn::GlobalInvocationId => Self::global_id,
            BuiltIn::LocalInvocationId => Self::local_id,
            BuiltIn::WorkgroupId => Self::group_id,
            BuiltIn::GlobalSize => |grid, _| grid.global,
            BuiltIn::WorkgroupSize => |grid, invocation| grid.size_of_group(grid.split(invocation).0),
            BuiltIn::EnqueuedWorkgroupSize => |grid, _| grid.local,
            BuiltIn::NumWorkgroups => |grid, _| grid.groups(),
            BuiltIn::GlobalOffset => |grid, _| grid.offset,
            BuiltIn::DeviceIndex => |_, _| [0; 3],
            BuiltIn::WorkDim => |grid, _| scalar(grid.dimensions),
            BuiltIn::LocalInvocationIndex => |grid, invocation| scalar(grid.split(invocation).1),
            BuiltIn::GlobalLinearId => |grid, invocation| {
                let id = grid.global_id(invocation);
                let [x, y, z] = each_dimension(|axis| id[axis].wrapping_sub(grid.offset[axis]));
                scalar((z * grid.global[1] + y) * grid.global[0] + x)
            },
            BuiltIn::SubgroupMaxSize => |grid, _| scalar(grid.sub_group_size),
            BuiltIn::SubgroupSize => |grid, invocation| {
                let first = grid.split(invocation).1 / grid.sub_group_size * grid.sub_group_size;
                scalar(grid.sub_group_size.min(group_size(grid, invocation) - first))
            },
            BuiltIn::NumSubgroups => {
                |grid, invocation| scalar(group_size(grid, invocation).div_ceil(grid.sub_group_size))
            }
            BuiltIn::NumEnqueuedSubgroups => {
                |grid, _| scalar(grid.full_group_size().div_ceil(grid.sub_group_size))
            }
            BuiltIn::SubgroupId => |grid, invocation| scalar(grid.split(invocation).1 / grid.sub_group_size),
            BuiltIn::SubgroupLocalInvocationId => {
                |grid, invocation| scalar(grid.split(invocation).1 % grid.sub_group_size)
            }
            BuiltIn::SubgroupEqMask => |grid, invocation| lanes(grid, invocation, |own| own),
            BuiltIn::SubgroupLtMask => |grid, invocation| lanes(grid, invocation, |own| own - 1),
            BuiltIn::SubgroupLeMask => |grid, invocation| lanes(grid, invocation, |own| own | (own - 1)),
            BuiltIn::SubgroupGeMask => |grid, invocation| lanes(grid, invocation, |own| !(own - 1)),
            BuiltIn::SubgroupGtMask => |grid, invocation| lanes(grid, invocation, |own| !(own | (own - 1))),
            _ => return None,
        })
    }
}

/// Computes a builtin variable for an invocation.
pub type Builtin = fn(&Grid, u32) -> [u32; 3];
