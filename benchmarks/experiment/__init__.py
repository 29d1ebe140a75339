"""The experiment of Martin-Toral, Sainz-Palmero and Dimitriadis, on our training projects."""
