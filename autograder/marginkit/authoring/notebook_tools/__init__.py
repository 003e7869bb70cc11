"""Code that runs in students' notebooks. `build` joins these modules into one folded cell."""
