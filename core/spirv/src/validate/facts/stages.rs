//! Sets of execution models.

use crate::spv::ExecutionModel;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(in crate::validate) struct Stages: u16 {
        const VERTEX = 1;
        const TESSELLATION_CONTROL = 1 << 1;
        const TESSELLATION_EVALUATION = 1 << 2;
        const GEOMETRY = 1 << 3;
        const FRAGMENT = 1 << 4;
        const COMPUTE = 1 << 5;
        const KERNEL = 1 << 6;
        const TASK = 1 << 7;
        const MESH = 1 << 8;
        const RAY_GENERATION = 1 << 9;
        const INTERSECTION = 1 << 10;
        const ANY_HIT = 1 << 11;
        const CLOSEST_HIT = 1 << 12;
        const MISS = 1 << 13;
        const CALLABLE = 1 << 14;
        /// Not a model: marks a stage with workgroups that declares no derivative group.
        const WITHOUT_DERIVATIVES = 1 << 15;
    }
}

impl Stages {
    pub const NONE: Self = Self::empty();
    pub const TESSELLATION: Self = Self::TESSELLATION_CONTROL.union(Self::TESSELLATION_EVALUATION);
    pub const WORKGROUPS: Self = Self::COMPUTE.union(Self::TASK).union(Self::MESH);
    pub const HITS: Self = Self::INTERSECTION.union(Self::ANY_HIT).union(Self::CLOSEST_HIT);
    pub const RAYS: Self = Self::HITS.union(Self::RAY_GENERATION).union(Self::MISS).union(Self::CALLABLE);
    /// The stages that are joined by locations.
    pub const GRAPHICS: Self =
        Self::VERTEX.union(Self::TESSELLATION).union(Self::GEOMETRY).union(Self::FRAGMENT);

    pub fn of_model(model: u32) -> Self {
        use ExecutionModel::*;
        match ExecutionModel::from_u32(model) {
            Some(TaskNV | TaskEXT) => Self::TASK,
            Some(MeshNV | MeshEXT) => Self::MESH,
            Some(_) if model <= Kernel as u32 => Self::from_bits_retain(1 << model),
            Some(_) => {
                Self::from_bits_retain(Self::RAY_GENERATION.bits() << (model - RayGenerationKHR as u32))
            }
            None => Self::KERNEL,
        }
    }

    pub fn any(self, others: Self) -> bool {
        self.intersects(others)
    }

    pub fn without(self, others: Self) -> Self {
        self.difference(others)
    }
}
