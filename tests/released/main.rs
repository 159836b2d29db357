//! What a release has promised. These tests are only ever added to.
