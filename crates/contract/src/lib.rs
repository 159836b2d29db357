//! Loads Fieldwright contracts from YAML, JSON Schema and OpenAPI.
