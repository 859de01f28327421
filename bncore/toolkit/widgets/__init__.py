"""The toolkit's Streamlit code: a visitor's state, controls, components and jobs."""
