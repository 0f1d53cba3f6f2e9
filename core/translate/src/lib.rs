//! Translates LLVM IR to SPIR-V for OpenCL and Vulkan.
