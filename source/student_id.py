# Type your student id between the quotes. It seeds your own data. Leaving it out costs no points.
STUDENT_ID = ""  #@param {type:"string"}
