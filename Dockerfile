FROM python:3.11-slim

# Hugging Face Spaces runs every container as user 1000.
RUN useradd --create-home --uid 1000 workbench
WORKDIR /app
COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt
COPY app.py ./
COPY .streamlit .streamlit
COPY pages pages
COPY bncore bncore
# The user cannot write here, so each new worker process would compile the code again.
RUN python -m compileall -q bncore

USER workbench
EXPOSE 8501
CMD ["python", "-m", "streamlit", "run", "app.py", "--server.headless=true"]
