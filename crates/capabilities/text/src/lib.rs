//! Reads files into the Fieldwright document model.
