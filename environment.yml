# conda env create -f environment.yml && conda activate marginkit
name: marginkit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.10,<3.14
  - beautifulsoup4>=4.12
  - cvxopt>=1.3.2
  - dateparser>=1.2
  - filelock>=3.12
  - ipykernel>=6.17
  - ipython>=8.10
  - jinja2>=3.1
  - latex2mathml>=3.77
  - markdown-it-py>=3
  - matplotlib-base>=3.8
  - msgpack-python>=1.0
  - msgspec>=0.19
  - nbclient>=0.10
  - nbformat>=5.10
  - nbgrader>=0.9.5,<0.10
  - numpy>=2.0
  - pandas>=2.2
  - psutil>=5.9
  - pytest>=8.4,<10
  - pyyaml>=6
  - rapidfuzz>=3
  - rich>=13
  - scipy>=1.13
  - seaborn-base>=0.13
  - tqdm>=4.66
  - typer>=0.15
  - pip
  - pip:
      - --editable .
