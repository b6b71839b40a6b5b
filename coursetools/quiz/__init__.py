"""Paper quizzes and exams, generated from the practice bank."""
