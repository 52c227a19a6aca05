<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
<name>FitScope</name>
<message>
<source>Mean</source>
<translation type="unfinished" />
</message>
<message>
<source>Commonest class</source>
<translation type="unfinished" />
</message>
<message>
<source>Linear model</source>
<translation type="unfinished" />
</message>
<message>
<source>Last value</source>
<translation type="unfinished" />
</message>
<message>
<source>The learning rate is too high: at {rate}, the loss blew up after update {update:,}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The learning rate is too high. A short trial at {rate} took the training {measure} from {now} to {then}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The learning rate is too low. A short trial at {rate} took the training {measure} from {now} to {then}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Dead neurons: {count} of the {size} in layer {layer} no longer learn, and the training {measure} is stuck at {now}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Try without L2</source>
<translation type="unfinished" />
</message>
<message>
<source>Try {activation}</source>
<translation type="unfinished" />
</message>
<message>
<source>Training ended too soon. A short trial of more took the training {measure} from {now} to {then}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Try {count:epoch|epochs}</source>
<translation type="unfinished" />
</message>
<message>
<source>Optimisation has failed: the training {measure} is {now}, where the linear model reaches {theirs}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Optimisation has failed: the training {measure} is {now}, where the smaller network of run {run} reached {theirs}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Model bias: the model is too simple. Its training {measure} is {now}, and the noise allows {attainable} or better.</source>
<translation type="unfinished" />
</message>
<message>
<source>Try {sizes} neurons</source>
<translation type="unfinished" />
</message>
<message>
<source>Overfitting: the {measure} is {train} on training rows but {held} on held-out rows, so the model is learning the noise.</source>
<translation type="unfinished" />
</message>
<message>
<source>Try Bayesian regularisation</source>
<translation type="unfinished" />
</message>
<message>
<source>Try stopping early</source>
<translation type="unfinished" />
</message>
<message>
<source>Try an L2 of {l2}</source>
<translation type="unfinished" />
</message>
<message>
<source>The held-out rows differ from the training rows: the {measure} goes from {train} to {held}, and simple methods suffer too.</source>
<translation type="unfinished" />
</message>
<message>
<source>See the errors</source>
<translation type="unfinished" />
</message>
<message>
<source>Compare a random split</source>
<translation type="unfinished" />
</message>
<message>
<source>Try a rate of {rate}</source>
<translation type="unfinished" />
</message>
<message>
<source>Try scaled data</source>
<translation type="unfinished" />
</message>
<message>
<source>Try the usual training</source>
<translation type="unfinished" />
</message>
<message>
<source>Try fewer layers</source>
<translation type="unfinished" />
</message>
<message>
<source>Try a new start</source>
<translation type="unfinished" />
</message>
<message>
<source>In {names}, missing values seem to be written as {codes}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Treat as missing</source>
<translation type="unfinished" />
</message>
<message>
<source>“{target}” follows almost exactly from {names}. Unless that is known beforehand, it gives the answer away.</source>
<translation type="unfinished" />
</message>
<message>
<source>Leave out</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no parameter named “{name}”. They run from {first} to {last}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The bias of {end}</source>
<translation type="unfinished" />
</message>
<message>
<source>The weight from {start} to {end}</source>
<translation type="unfinished" />
</message>
<message>
<source>“{name}”</source>
<translation type="unfinished" />
</message>
<message>
<source>neuron {neuron} of layer {layer}</source>
<translation type="unfinished" />
</message>
<message>
<source>MAE</source>
<translation type="unfinished" />
</message>
<message>
<source>RMSE</source>
<translation type="unfinished" />
</message>
<message>
<source>R²</source>
<translation type="unfinished" />
</message>
<message>
<source>Accuracy</source>
<translation type="unfinished" />
</message>
<message>
<source>Log loss</source>
<translation type="unfinished" />
</message>
<message>
<source>“{text}” does not describe layers. Write them as 64:relu,32:tanh, or none.</source>
<translation type="unfinished" />
</message>
<message>
<source>Training diverged: at a learning rate of {rate:g} each step overshot further than the last. Try a smaller rate, such as {smaller:g}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The time must be above 0 and at most a day, and the seed at least 0.</source>
<translation type="unfinished" />
</message>
<message>
<source>{problem}. See {name} --help.</source>
<translation type="unfinished" />
</message>
<message>
<source>With --start, the layers and the data options are the model's own.</source>
<translation type="unfinished" />
</message>
<message>
<source>Give either a file to predict, or --row NAME=VALUE for each input.</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} is not the file that the model learnt from.</source>
<translation type="unfinished" />
</message>
<message>
<source>{name}: {doubt}</source>
<translation type="unfinished" />
</message>
<message>
<source>{table} has no column named “{name}”, which the model needs.</source>
<translation type="unfinished" />
</message>
<message>
<source>The column “{name}” of {table} holds another kind of value than the model was trained on, such as “{cell}”.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no example named “{name}”.</source>
<translation type="unfinished" />
</message>
<message>
<source>An example has between 2 and {limit:,} rows.</source>
<translation type="unfinished" />
</message>
<message>
<source>The range of x must run from a smaller number to a larger one.</source>
<translation type="unfinished" />
</message>
<message>
<source>The formula has no usable value at x = {x:.3g}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Line</source>
<translation type="unfinished" />
</message>
<message>
<source>Piecewise-linear curve</source>
<translation type="unfinished" />
</message>
<message>
<source>Waves</source>
<translation type="unfinished" />
</message>
<message>
<source>Step</source>
<translation type="unfinished" />
</message>
<message>
<source>Ramp</source>
<translation type="unfinished" />
</message>
<message>
<source>Surface</source>
<translation type="unfinished" />
</message>
<message>
<source>Circles</source>
<translation type="unfinished" />
</message>
<message>
<source>XOR</source>
<translation type="unfinished" />
</message>
<message>
<source>Spirals</source>
<translation type="unfinished" />
</message>
<message>
<source>Daily views</source>
<translation type="unfinished" />
</message>
<message>
<source>Your own function</source>
<translation type="unfinished" />
</message>
<message>
<source>This choice of columns</source>
<translation type="unfinished" />
</message>
<message>
<source>{table} has classes that the model does not know.</source>
<translation type="unfinished" />
</message>
<message>
<source>Missing inputs in {n:row|rows} are filled from the training rows.</source>
<translation type="unfinished" />
</message>
<message>
<source>The settings name a column or a row that {table} lacks.</source>
<translation type="unfinished" />
</message>
<message>
<source>Choose a column to predict.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no input to predict from. Choose a column, or predict from previous rows.</source>
<translation type="unfinished" />
</message>
<message>
<source>Classification predicts one column at a time.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{name}” cannot be both predicted and an input.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{name}” holds text, so it can be classified but not fitted as a number.</source>
<translation type="unfinished" />
</message>
<message>
<source>{table} leaves {count:row|rows} to train on. Finding a function takes at least two.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left out for being a copy or having no date: {n:row|rows}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left out for having no target: {n:row|rows}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left out for having too few previous rows: {n:row|rows}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left out by you: {n:row|rows}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{n:row is|rows are} too few to hold any out: all train.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{name}” has no values in the training rows.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{name}” has values beyond ±1e100. Use a larger unit.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{name}” has {count:,} different values. The limit for categories is {limit:,}.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{name}” has only one class: nothing to learn.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{name}” is constant: nothing to learn.</source>
<translation type="unfinished" />
</message>
<message>
<source>text above the table</source>
<translation type="unfinished" />
</message>
<message>
<source>text below the table</source>
<translation type="unfinished" />
</message>
<message>
<source>Skipped {count:line|lines} ({lines}): {reason}.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no header, so the columns are named by their positions.</source>
<translation type="unfinished" />
</message>
<message>
<source>The numbers on line {line} are taken as column names.</source>
<translation type="unfinished" />
</message>
<message>
<source>The header on line {line} is one name short, so the first column goes unnamed.</source>
<translation type="unfinished" />
</message>
<message>
<source>Line {line} is taken as the units of the columns.</source>
<translation type="unfinished" />
</message>
<message>
<source>Too few cells on {count:line|lines} ({lines}): the last columns are left empty.</source>
<translation type="unfinished" />
</message>
<message>
<source>Text after the last column is ignored on {count:line|lines} ({lines}).</source>
<translation type="unfinished" />
</message>
<message>
<source>Numbers are read with a decimal comma, and points as marking thousands.</source>
<translation type="unfinished" />
</message>
<message>
<source>Dates are read in this order: {order}.</source>
<translation type="unfinished" />
</message>
<message>
<source>There are no rows of data to read.</source>
<translation type="unfinished" />
</message>
<message>
<source>{column} is read as dates: YYYYMMDD.</source>
<translation type="unfinished" />
</message>
<message>
<source>{column} has its own decimal mark, “{mark}”.</source>
<translation type="unfinished" />
</message>
<message>
<source>{column} has its own order of dates, {order}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{column}: {count:cell|cells} could not be used, and so left empty: {cells}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{column} has more than the limit of {limit:,} categories, and is read as text.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{text}” on line {line}</source>
<translation type="unfinished" />
</message>
<message>
<source>{column} is read as hours and minutes, and counted in seconds.</source>
<translation type="unfinished" />
</message>
<message>
<source>The times in {column} are converted to UTC.</source>
<translation type="unfinished" />
</message>
<message>
<source>In {column}, K, M and B mean thousand, million and billion.</source>
<translation type="unfinished" />
</message>
<message>
<source>In {column}, marks such as * after a number are ignored.</source>
<translation type="unfinished" />
</message>
<message>
<source>{column} has numbers too long to hold exactly, such as {value} on line {line}. They are rounded to 16 digits.</source>
<translation type="unfinished" />
</message>
<message>
<source>This workbook cannot be opened. It may be damaged or locked.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no sheet named “{name}”. The sheets are {names}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The workbook unpacks to more than the limit of {limit:,} MB.</source>
<translation type="unfinished" />
</message>
<message>
<source>This Parquet file cannot be opened. It may be damaged.</source>
<translation type="unfinished" />
</message>
<message>
<source>The column {name} holds lists or bytes, not single values.</source>
<translation type="unfinished" />
</message>
<message>
<source>On line {line}, “{value}” in {column} could have decimals or thousands. Choose the decimal mark: --decimal point or --decimal comma.</source>
<translation type="unfinished" />
</message>
<message>
<source>On line {line}, “{value}” in {column} leaves the order of day and month open. Choose it: --date-order {first} or --date-order {second}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Cannot find where the data begins. Give its first line (--first-line).</source>
<translation type="unfinished" />
</message>
<message>
<source>Cannot find where the data ends. Give its last line (--last-line).</source>
<translation type="unfinished" />
</message>
<message>
<source>Line {line} is outside the data, lines 1 to {end}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The header and the units must stand above the first line of data.</source>
<translation type="unfinished" />
</message>
<message>
<source>The file has more than the limit of {limit:,} rows.</source>
<translation type="unfinished" />
</message>
<message>
<source>The table has {columns:,} columns, and the limit is {limit:,}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The table has {cells:,} cells, and the limit is {limit:,}.</source>
<translation type="unfinished" />
</message>
<message>
<source>This does not look like a table of text. If it is one, name its encoding (--encoding).</source>
<translation type="unfinished" />
</message>
<message>
<source>The text is not written in {encoding}. Choose another encoding (--encoding).</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no encoding named “{encoding}”.</source>
<translation type="unfinished" />
</message>
<message>
<source>This is not a table. Save it as CSV, xlsx or Parquet and try again.</source>
<translation type="unfinished" />
</message>
<message>
<source>Line {line} is longer than the limit of {limit:,} MB.</source>
<translation type="unfinished" />
</message>
<message>
<source>{flag} cannot be “{text}”. Choose one of {words}.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{text}” is not a line number.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{text}” cannot separate columns. Give one plain character.</source>
<translation type="unfinished" />
</message>
<message>
<source>Encoding</source>
<translation type="unfinished" />
</message>
<message>
<source>How the file stores its letters. Change it if names look garbled.</source>
<translation type="unfinished" />
</message>
<message>
<source>Unicode (UTF-8)</source>
<translation type="unfinished" />
</message>
<message>
<source>Unicode (UTF-16)</source>
<translation type="unfinished" />
</message>
<message>
<source>Simplified Chinese (GBK)</source>
<translation type="unfinished" />
</message>
<message>
<source>Traditional Chinese (Big5)</source>
<translation type="unfinished" />
</message>
<message>
<source>Western (Windows-1252)</source>
<translation type="unfinished" />
</message>
<message>
<source>Separator</source>
<translation type="unfinished" />
</message>
<message>
<source>What stands between the cells of a line.</source>
<translation type="unfinished" />
</message>
<message>
<source>Comma</source>
<translation type="unfinished" />
</message>
<message>
<source>Semicolon</source>
<translation type="unfinished" />
</message>
<message>
<source>Tab</source>
<translation type="unfinished" />
</message>
<message>
<source>Vertical bar</source>
<translation type="unfinished" />
</message>
<message>
<source>Spaces</source>
<translation type="unfinished" />
</message>
<message>
<source>Two or more spaces</source>
<translation type="unfinished" />
</message>
<message>
<source>None (one column)</source>
<translation type="unfinished" />
</message>
<message>
<source>Sheet</source>
<translation type="unfinished" />
</message>
<message>
<source>The sheet of a workbook, by name.</source>
<translation type="unfinished" />
</message>
<message>
<source>Header line</source>
<translation type="unfinished" />
</message>
<message>
<source>The line that names the columns, or 0 if there is none.</source>
<translation type="unfinished" />
</message>
<message>
<source>Units line</source>
<translation type="unfinished" />
</message>
<message>
<source>The line that gives the units of the columns, or 0 if there is none.</source>
<translation type="unfinished" />
</message>
<message>
<source>First line of data</source>
<translation type="unfinished" />
</message>
<message>
<source>The line on which the data begins.</source>
<translation type="unfinished" />
</message>
<message>
<source>Last line of data</source>
<translation type="unfinished" />
</message>
<message>
<source>The line on which the data ends.</source>
<translation type="unfinished" />
</message>
<message>
<source>Decimal mark</source>
<translation type="unfinished" />
</message>
<message>
<source>The mark before the decimals. The other one may group thousands.</source>
<translation type="unfinished" />
</message>
<message>
<source>Point (1,234.5)</source>
<translation type="unfinished" />
</message>
<message>
<source>Comma (1.234,5)</source>
<translation type="unfinished" />
</message>
<message>
<source>Date order</source>
<translation type="unfinished" />
</message>
<message>
<source>How to read a date such as 03/04/05.</source>
<translation type="unfinished" />
</message>
<message>
<source>Day, month, year</source>
<translation type="unfinished" />
</message>
<message>
<source>Month, day, year</source>
<translation type="unfinished" />
</message>
<message>
<source>Year, month, day</source>
<translation type="unfinished" />
</message>
<message>
<source>Also missing</source>
<translation type="unfinished" />
</message>
<message>
<source>Further spellings of a missing value, with commas between them: -200,none.</source>
<translation type="unfinished" />
</message>
<message>
<source>Pasted cells</source>
<translation type="unfinished" />
</message>
<message>
<source>The text is read as {encoding}. If it looks garbled, choose another (--encoding).</source>
<translation type="unfinished" />
</message>
<message>
<source>The sheet “{sheet}” is read, of {count:,} in the workbook (--sheet).</source>
<translation type="unfinished" />
</message>
<message>
<source>blank</source>
<translation type="unfinished" />
</message>
<message>
<source>the header again</source>
<translation type="unfinished" />
</message>
<message>
<source>a remark or a total among the data</source>
<translation type="unfinished" />
</message>
<message>
<source>more cells than the table has columns</source>
<translation type="unfinished" />
</message>
<message>
<source>it counts or names the rows</source>
<translation type="unfinished" />
</message>
<message>
<source>it is empty</source>
<translation type="unfinished" />
</message>
<message>
<source>it never changes</source>
<translation type="unfinished" />
</message>
<message>
<source>it is free text</source>
<translation type="unfinished" />
</message>
<message>
<source>it has {count:category|categories}</source>
<translation type="unfinished" />
</message>
<message>
<source>{table} has {count:row|rows} of data. Finding a function takes at least two.</source>
<translation type="unfinished" />
</message>
<message>
<source>{table} has no column of numbers or classes to predict.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{name}” is left out: {reason}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} is not among the columns of {table}, which run from @1 to @{count}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Choose the column whose groups are to be held out.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{name}” has only one group to hold out.</source>
<translation type="unfinished" />
</message>
<message>
<source>Holding out rows after a date takes a date, and a column of dates.</source>
<translation type="unfinished" />
</message>
<message>
<source>Choose a date between the first and the last of “{name}”.</source>
<translation type="unfinished" />
</message>
<message>
<source>{table} has no column named “{name}”. Its columns are {names}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Several columns are named “{name}”. Choose one by its position: {positions}.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{text}” is not a date. Write it as 2024-03-31.</source>
<translation type="unfinished" />
</message>
<message>
<source>The formula would have {count:,} terms, and the limit is {limit:,}. Export the model as Python, C or ONNX instead.</source>
<translation type="unfinished" />
</message>
<message>
<source>1 if so, else 0</source>
<translation type="unfinished" />
</message>
<message>
<source>seconds since 1970</source>
<translation type="unfinished" />
</message>
<message>
<source>trained on {range}</source>
<translation type="unfinished" />
</message>
<message>
<source>if missing, use {value}</source>
<translation type="unfinished" />
</message>
<message>
<source>{code:.15g} means missing</source>
<translation type="unfinished" />
</message>
<message>
<source>the probability of this class</source>
<translation type="unfinished" />
</message>
<message>
<source>nine labels in ten are within ±{margin}</source>
<translation type="unfinished" />
</message>
<message>
<source>{low} to {high}</source>
<translation type="unfinished" />
</message>
<message>
<source>This model has {count:,} parameters, and this format is of use up to {limit:,}. Export it as ONNX or as NumPy arrays instead.</source>
<translation type="unfinished" />
</message>
<message>
<source>Some weights are too large to be numbers, so the model cannot be exported. Reset it, and train with a smaller learning rate.</source>
<translation type="unfinished" />
</message>
<message>
<source>FitScope model</source>
<translation type="unfinished" />
</message>
<message>
<source>Weights, settings and scores as JSON. It opens again, to predict or to train on.</source>
<translation type="unfinished" />
</message>
<message>
<source>NumPy arrays</source>
<translation type="unfinished" />
</message>
<message>
<source>Each layer's weights and biases, in the data's own units.</source>
<translation type="unfinished" />
</message>
<message>
<source>Table of weights</source>
<translation type="unfinished" />
</message>
<message>
<source>One line for each weight and bias, in the data's own units.</source>
<translation type="unfinished" />
</message>
<message>
<source>Python module</source>
<translation type="unfinished" />
</message>
<message>
<source>A function that predicts, and needs only NumPy.</source>
<translation type="unfinished" />
</message>
<message>
<source>C source</source>
<translation type="unfinished" />
</message>
<message>
<source>A function in C99 that allocates nothing, for firmware and other programs.</source>
<translation type="unfinished" />
</message>
<message>
<source>ONNX</source>
<translation type="unfinished" />
</message>
<message>
<source>The open format that runs in C#, Java, JavaScript, MATLAB and elsewhere.</source>
<translation type="unfinished" />
</message>
<message>
<source>Excel workbook</source>
<translation type="unfinished" />
</message>
<message>
<source>Type the inputs, and live formulas work out the prediction. It has no macros.</source>
<translation type="unfinished" />
</message>
<message>
<source>Formula as text</source>
<translation type="unfinished" />
</message>
<message>
<source>The function written out, neuron by neuron.</source>
<translation type="unfinished" />
</message>
<message>
<source>Formula in LaTeX</source>
<translation type="unfinished" />
</message>
<message>
<source>The function typeset, for a paper or a lab report.</source>
<translation type="unfinished" />
</message>
<message>
<source>PyTorch training script</source>
<translation type="unfinished" />
</message>
<message>
<source>Code that prepares the same data and trains the same network.</source>
<translation type="unfinished" />
</message>
<message>
<source>Report</source>
<translation type="unfinished" />
</message>
<message>
<source>One web page with the data's origin, the settings, scores, plots and ranges.</source>
<translation type="unfinished" />
</message>
<message>
<source>Loss history</source>
<translation type="unfinished" />
</message>
<message>
<source>The batch, training and held-out losses through the run, as a table.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{name}” is not an export format. Choose from {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The name {name} does not say which format to write. End it in one of {suffixes}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The function that FitScope found in {name}</source>
<translation type="unfinished" />
</message>
<message>
<source>The numbers are rounded to {digits} significant digits.</source>
<translation type="unfinished" />
</message>
<message>
<source>Its “{part}” does not fit the rest of the model.</source>
<translation type="unfinished" />
</message>
<message>
<source>Every spread in “{part}” must be above zero.</source>
<translation type="unfinished" />
</message>
<message>
<source>A model file cannot hold {count:,} parameters. Export NumPy arrays instead.</source>
<translation type="unfinished" />
</message>
<message>
<source>Writing this model</source>
<translation type="unfinished" />
</message>
<message>
<source>A setting is infinite, and a model file cannot hold that.</source>
<translation type="unfinished" />
</message>
<message>
<source>The model</source>
<translation type="unfinished" />
</message>
<message>
<source>Opening this model</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} has been edited or damaged. {cause}</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} is not a FitScope model file.</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} is cut off: its end is missing.</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} was written by a newer FitScope, in version {version} of the format. Update FitScope to open it.</source>
<translation type="unfinished" />
</message>
<message>
<source>Layer {number} should have {neurons:row|rows} of {width:weight|weights}, and a bias for each row.</source>
<translation type="unfinished" />
</message>
<message>
<source>The weights of layer {number} disagree with the trained ones and their scaling.</source>
<translation type="unfinished" />
</message>
<message>
<source>The scaling is folded into the weights. Start with the raw inputs as a, and with a function for each activation in f:</source>
<translation type="unfinished" />
</message>
<message>
<source>The graph takes these inputs as doubles, in the data's own units:</source>
<translation type="unfinished" />
</message>
<message>
<source>It gives:</source>
<translation type="unfinished" />
</message>
<message>
<source>The model predicts {count} columns. Give as many names, with commas between.</source>
<translation type="unfinished" />
</message>
<message>
<source>Predicting {name}</source>
<translation type="unfinished" />
</message>
<message>
<source>A model that FitScope trained on {name}</source>
<translation type="unfinished" />
</message>
<message>
<source>{score}, held out</source>
<translation type="unfinished" />
</message>
<message>
<source>{score}, training</source>
<translation type="unfinished" />
</message>
<message>
<source>90% interval</source>
<translation type="unfinished" />
</message>
<message>
<source>This model</source>
<translation type="unfinished" />
</message>
<message>
<source>… for {name}</source>
<translation type="unfinished" />
</message>
<message>
<source>Held-out rows were not trained on, so their scores are the better guide to new data.</source>
<translation type="unfinished" />
</message>
<message>
<source>No rows were held out, so these scores may flatter the model.</source>
<translation type="unfinished" />
</message>
<message>
<source>Scores</source>
<translation type="unfinished" />
</message>
<message>
<source>In each plot one input moves, and the others stay at a typical value.</source>
<translation type="unfinished" />
</message>
<message>
<source>These are the first {shown} of {all:,} plots.</source>
<translation type="unfinished" />
</message>
<message>
<source>Only the first {count} classes are drawn.</source>
<translation type="unfinished" />
</message>
<message>
<source>The points are a sample of the rows.</source>
<translation type="unfinished" />
</message>
<message>
<source>The function</source>
<translation type="unfinished" />
</message>
<message>
<source>Residuals should scatter evenly about zero. A pattern is something missed.</source>
<translation type="unfinished" />
</message>
<message>
<source>Only the first {count} targets are drawn.</source>
<translation type="unfinished" />
</message>
<message>
<source>Errors</source>
<translation type="unfinished" />
</message>
<message>
<source>There are too many classes for a confusion matrix.</source>
<translation type="unfinished" />
</message>
<message>
<source>Actual ↓  Predicted →</source>
<translation type="unfinished" />
</message>
<message>
<source>The classes of {n:held-out row|held-out rows}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The classes of {n:training row|training rows}.</source>
<translation type="unfinished" />
</message>
<message>
<source>A jump in the loss is an edit, or a return to the best held-out weights.</source>
<translation type="unfinished" />
</message>
<message>
<source>Training</source>
<translation type="unfinished" />
</message>
<message>
<source>Hidden layers</source>
<translation type="unfinished" />
</message>
<message>
<source>None: the model is linear</source>
<translation type="unfinished" />
</message>
<message>
<source>Parameters</source>
<translation type="unfinished" />
</message>
<message>
<source>Loss</source>
<translation type="unfinished" />
</message>
<message>
<source>Optimiser</source>
<translation type="unfinished" />
</message>
<message>
<source>Learning rate</source>
<translation type="unfinished" />
</message>
<message>
<source>{rate}, decaying</source>
<translation type="unfinished" />
</message>
<message>
<source>All rows</source>
<translation type="unfinished" />
</message>
<message>
<source>Batch size</source>
<translation type="unfinished" />
</message>
<message>
<source>Patience</source>
<translation type="unfinished" />
</message>
<message>
<source>{n:epoch|epochs}</source>
<translation type="unfinished" />
</message>
<message>
<source>Target error</source>
<translation type="unfinished" />
</message>
<message>
<source>Inferred from the data</source>
<translation type="unfinished" />
</message>
<message>
<source>L2</source>
<translation type="unfinished" />
</message>
<message>
<source>Off</source>
<translation type="unfinished" />
</message>
<message>
<source>On</source>
<translation type="unfinished" />
</message>
<message>
<source>Scaling</source>
<translation type="unfinished" />
</message>
<message>
<source>Trained for</source>
<translation type="unfinished" />
</message>
<message>
<source>{e:epoch|epochs}, {u:update|updates}</source>
<translation type="unfinished" />
</message>
<message>
<source>Seed</source>
<translation type="unfinished" />
</message>
<message>
<source>{n:,}, chosen at random</source>
<translation type="unfinished" />
</message>
<message>
<source>{n:,}, the last ones</source>
<translation type="unfinished" />
</message>
<message>
<source>{n:,}, in whole groups</source>
<translation type="unfinished" />
</message>
<message>
<source>{n:,}, after a date</source>
<translation type="unfinished" />
</message>
<message>
<source>Name</source>
<translation type="unfinished" />
</message>
<message>
<source>Rows</source>
<translation type="unfinished" />
</message>
<message>
<source>Trained on</source>
<translation type="unfinished" />
</message>
<message>
<source>Held out</source>
<translation type="unfinished" />
</message>
<message>
<source>Left out</source>
<translation type="unfinished" />
</message>
<message>
<source>Data</source>
<translation type="unfinished" />
</message>
<message>
<source>Column</source>
<translation type="unfinished" />
</message>
<message>
<source>In the training rows</source>
<translation type="unfinished" />
</message>
<message>
<source>Role</source>
<translation type="unfinished" />
</message>
<message>
<source>Input</source>
<translation type="unfinished" />
</message>
<message>
<source>Target</source>
<translation type="unfinished" />
</message>
<message>
<source>Outside these ranges the model has seen no data, and a prediction is a guess.</source>
<translation type="unfinished" />
</message>
<message>
<source>Valid ranges</source>
<translation type="unfinished" />
</message>
<message>
<source>Loss (scaled)</source>
<translation type="unfinished" />
</message>
<message>
<source>Update</source>
<translation type="unfinished" />
</message>
<message>
<source>Predicted {name}</source>
<translation type="unfinished" />
</message>
<message>
<source>Actual {name}</source>
<translation type="unfinished" />
</message>
<message>
<source>Actual − predicted</source>
<translation type="unfinished" />
</message>
<message>
<source>Prediction</source>
<translation type="unfinished" />
</message>
<message>
<source>Probability</source>
<translation type="unfinished" />
</message>
<message>
<source>The loss does not depend on the prediction, so there is nothing to train.</source>
<translation type="unfinished" />
</message>
<message>
<source>From the form</source>
<translation type="unfinished" />
</message>
<message>
<source>Example</source>
<translation type="unfinished" />
</message>
<message>
<source>On the sheet “{sheet}”, type these inputs and read the prediction:</source>
<translation type="unfinished" />
</message>
<message>
<source>The sheet “{sheet}” predicts many rows at once.</source>
<translation type="unfinished" />
</message>
<message>
<source>The sheet “{sheet}” holds the numbers that the formulas use.</source>
<translation type="unfinished" />
</message>
<message>
<source>Predict</source>
<translation type="unfinished" />
</message>
<message>
<source>Weights</source>
<translation type="unfinished" />
</message>
<message>
<source>This model has more inputs and neurons than a worksheet has columns for. Export it as Python, C or ONNX instead.</source>
<translation type="unfinished" />
</message>
<message>
<source>Predictions from {name}</source>
<translation type="unfinished" />
</message>
<message>
<source>Type in the yellow cells. An empty one counts as a missing value.</source>
<translation type="unfinished" />
</message>
<message>
<source>Trained from</source>
<translation type="unfinished" />
</message>
<message>
<source>Trained to</source>
<translation type="unfinished" />
</message>
<message>
<source>Value</source>
<translation type="unfinished" />
</message>
<message>
<source>90% interval from</source>
<translation type="unfinished" />
</message>
<message>
<source>90% interval to</source>
<translation type="unfinished" />
</message>
<message>
<source>Probability of {label}</source>
<translation type="unfinished" />
</message>
<message>
<source>{n:choice|choices}</source>
<translation type="unfinished" />
</message>
<message>
<source>Unknown: counts as missing</source>
<translation type="unfinished" />
</message>
<message>
<source>Outside the training range</source>
<translation type="unfinished" />
</message>
<message>
<source>Missing: a typical value stands in</source>
<translation type="unfinished" />
</message>
<message>
<source>They are in the data's own units, less any origin.</source>
<translation type="unfinished" />
</message>
<message>
<source>Label</source>
<translation type="unfinished" />
</message>
<message>
<source>Origin</source>
<translation type="unfinished" />
</message>
<message>
<source>If missing, less the origin</source>
<translation type="unfinished" />
</message>
<message>
<source>Layer {number}: {activation}</source>
<translation type="unfinished" />
</message>
<message>
<source>Bias</source>
<translation type="unfinished" />
</message>
<message>
<source>Many rows at once</source>
<translation type="unfinished" />
</message>
<message>
<source>Copy a whole example row down, then paste into its yellow cells.</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} is larger than the limit of {limit:,} MB.</source>
<translation type="unfinished" />
</message>
<message>
<source>Cannot read {path}: {cause}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} is an input of this work and would be overwritten. Choose another name.</source>
<translation type="unfinished" />
</message>
<message>
<source>Cannot write {path}: it is not a file.</source>
<translation type="unfinished" />
</message>
<message>
<source>Cannot write {path}: {cause}.</source>
<translation type="unfinished" />
</message>
<message>
<source>A formula can be at most {limit} characters long.</source>
<translation type="unfinished" />
</message>
<message>
<source>This is not a whole formula. Check the brackets, and write products as 2*x.</source>
<translation type="unfinished" />
</message>
<message>
<source>This formula has too many terms.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{name}” is not known. A formula can use {variables}, pi, e and {functions}.</source>
<translation type="unfinished" />
</message>
<message>
<source>A formula can only do arithmetic: + − * / ^ and functions.</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} needs {count:value|values} in brackets.</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} is not a function. Write products with *.</source>
<translation type="unfinished" />
</message>
<message>
<source>{what} needs about {size:,.1f} GB of memory, and {free:,.1f} GB is free.</source>
<translation type="unfinished" />
</message>
<message>
<source>Sigmoid</source>
<translation type="unfinished" />
</message>
<message>
<source>Hard sigmoid</source>
<translation type="unfinished" />
</message>
<message>
<source>ReLU</source>
<translation type="unfinished" />
</message>
<message>
<source>Leaky ReLU</source>
<translation type="unfinished" />
</message>
<message>
<source>tanh</source>
<translation type="unfinished" />
</message>
<message>
<source>GELU</source>
<translation type="unfinished" />
</message>
<message>
<source>Softplus</source>
<translation type="unfinished" />
</message>
<message>
<source>Sine</source>
<translation type="unfinished" />
</message>
<message>
<source>Identity</source>
<translation type="unfinished" />
</message>
<message>
<source>A network can have at most {limit} hidden layers.</source>
<translation type="unfinished" />
</message>
<message>
<source>“{name}” is not an activation. Choose from {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{count:row|rows} (line {lines}): {reason}.</source>
<translation type="unfinished" />
</message>
<message>
<source>no prediction, for lack of previous rows</source>
<translation type="unfinished" />
</message>
<message>
<source>The row must give the model's inputs, and “{name}” is missing or not one of them. They are {names}.</source>
<translation type="unfinished" />
</message>
<message>
<source>the row</source>
<translation type="unfinished" />
</message>
<message>
<source>“{text}” is not a number for “{name}”. Write it as 1234.5.</source>
<translation type="unfinished" />
</message>
<message>
<source>a category of {names} unseen in training</source>
<translation type="unfinished" />
</message>
<message>
<source>{names} missing, and filled from the training rows</source>
<translation type="unfinished" />
</message>
<message>
<source>{names} outside the training range</source>
<translation type="unfinished" />
</message>
<message>
<source>no prediction, because the inputs are too large</source>
<translation type="unfinished" />
</message>
<message>
<source>Trying {model}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Looking for the inputs that matter.</source>
<translation type="unfinished" />
</message>
<message>
<source>Looking at the data.</source>
<translation type="unfinished" />
</message>
<message>
<source>The linear model leaves no error, so no network is needed.</source>
<translation type="unfinished" />
</message>
<message>
<source>Chose the linear model, having too few rows or too little time to check a network.</source>
<translation type="unfinished" />
</message>
<message>
<source>Chose a straight line: it is as good as any network that was tried.</source>
<translation type="unfinished" />
</message>
<message>
<source>Chose the linear model: it is as good as any network that was tried.</source>
<translation type="unfinished" />
</message>
<message>
<source>{verdict} On unseen rows it did no better than a constant, so these inputs may say little about the target.</source>
<translation type="unfinished" />
</message>
<message>
<source>{verdict} It uses {used:,} of the {inputs:,} inputs, since the others did not help.</source>
<translation type="unfinished" />
</message>
<message>
<source>Chose a network ({layers}) merged from {count}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Chose a network ({layers}).</source>
<translation type="unfinished" />
</message>
<message>
<source>{chosen} In cross-validation its error was {gain:.0%} below the linear model's.</source>
<translation type="unfinished" />
</message>
<message>
<source>The time for an automatic fit must be more than 0 seconds.</source>
<translation type="unfinished" />
</message>
<message>
<source>There was no time to fit anything, so the model is a constant.</source>
<translation type="unfinished" />
</message>
<message>
<source>Merging the networks and dropping spare neurons.</source>
<translation type="unfinished" />
</message>
<message>
<source>Chose the linear model: there are too few rows to check another.</source>
<translation type="unfinished" />
</message>
<message>
<source>the linear model</source>
<translation type="unfinished" />
</message>
<message>
<source>{size} tanh neurons</source>
<translation type="unfinished" />
</message>
<message>
<source>sine neurons</source>
<translation type="unfinished" />
</message>
<message>
<source>{size} ReLU neurons</source>
<translation type="unfinished" />
</message>
<message>
<source>{size} ReLU neurons over a layer of ramps</source>
<translation type="unfinished" />
</message>
<message>
<source>Training {model} on all the rows.</source>
<translation type="unfinished" />
</message>
<message>
<source>Set parameters</source>
<translation type="unfinished" />
</message>
<message>
<source>These parameters do not fit the network.</source>
<translation type="unfinished" />
</message>
<message>
<source>Blackboard setting</source>
<translation type="unfinished" />
</message>
<message>
<source>Open</source>
<translation type="unfinished" />
</message>
<message>
<source>Change the example</source>
<translation type="unfinished" />
</message>
<message>
<source>Opened</source>
<translation type="unfinished" />
</message>
<message>
<source>Change the data</source>
<translation type="unfinished" />
</message>
<message>
<source>Data changed</source>
<translation type="unfinished" />
</message>
<message>
<source>Add a layer</source>
<translation type="unfinished" />
</message>
<message>
<source>Remove a layer</source>
<translation type="unfinished" />
</message>
<message>
<source>Remove the hidden layers</source>
<translation type="unfinished" />
</message>
<message>
<source>Add neurons</source>
<translation type="unfinished" />
</message>
<message>
<source>Remove neurons</source>
<translation type="unfinished" />
</message>
<message>
<source>Change an activation</source>
<translation type="unfinished" />
</message>
<message>
<source>These parameters are too large to compute with.</source>
<translation type="unfinished" />
</message>
<message>
<source>Change the training</source>
<translation type="unfinished" />
</message>
<message>
<source>New random start</source>
<translation type="unfinished" />
</message>
<message>
<source>Reset</source>
<translation type="unfinished" />
</message>
<message>
<source>Restore a run</source>
<translation type="unfinished" />
</message>
<message>
<source>Remove runs</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no lesson {number}. The lessons are numbered 1 to {last}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Lesson step</source>
<translation type="unfinished" />
</message>
<message>
<source>its contents are larger than a project can be</source>
<translation type="unfinished" />
</message>
<message>
<source>This project</source>
<translation type="unfinished" />
</message>
<message>
<source>it is cut off, damaged, or not a project</source>
<translation type="unfinished" />
</message>
<message>
<source>its contents have been altered ({detail})</source>
<translation type="unfinished" />
</message>
<message>
<source>Cannot open {name}: {cause}.</source>
<translation type="unfinished" />
</message>
<message>
<source>it was saved by a newer FitScope, in format {version}; this one reads up to {known}</source>
<translation type="unfinished" />
</message>
<message>
<source>Auto fit</source>
<translation type="unfinished" />
</message>
<message>
<source>This model came without its data. Open a file with its columns first.</source>
<translation type="unfinished" />
</message>
<message>
<source>Train</source>
<translation type="unfinished" />
</message>
<message>
<source>Restored</source>
<translation type="unfinished" />
</message>
<message>
<source>{example} (generated)</source>
<translation type="unfinished" />
</message>
<message>
<source>The held-out fraction</source>
<translation type="unfinished" />
</message>
<message>
<source>The number of previous rows</source>
<translation type="unfinished" />
</message>
<message>
<source>The seed</source>
<translation type="unfinished" />
</message>
<message>
<source>The number of neurons in a layer</source>
<translation type="unfinished" />
</message>
<message>
<source>The learning rate</source>
<translation type="unfinished" />
</message>
<message>
<source>The batch size</source>
<translation type="unfinished" />
</message>
<message>
<source>The number of epochs</source>
<translation type="unfinished" />
</message>
<message>
<source>The target error</source>
<translation type="unfinished" />
</message>
<message>
<source>{what} must be between {low:,} and {high:,}, and is {value}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Mean squared error</source>
<translation type="unfinished" />
</message>
<message>
<source>mean (prediction − label)²</source>
<translation type="unfinished" />
</message>
<message>
<source>Half squared error</source>
<translation type="unfinished" />
</message>
<message>
<source>mean ½·(prediction − label)²</source>
<translation type="unfinished" />
</message>
<message>
<source>Mean absolute error</source>
<translation type="unfinished" />
</message>
<message>
<source>mean |prediction − label|</source>
<translation type="unfinished" />
</message>
<message>
<source>Huber</source>
<translation type="unfinished" />
</message>
<message>
<source>mean ½·e² up to |e| = 1, then |e| − ½, where e = prediction − label, scaled</source>
<translation type="unfinished" />
</message>
<message>
<source>Your own formula</source>
<translation type="unfinished" />
</message>
<message>
<source>the mean of your formula</source>
<translation type="unfinished" />
</message>
<message>
<source>Cross-entropy</source>
<translation type="unfinished" />
</message>
<message>
<source>mean −log(probability of the label)</source>
<translation type="unfinished" />
</message>
<message>
<source>The loss “{name}” does not suit this target. Choose from {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Levenberg-Marquardt lowers a squared error, and the loss here is “{loss}”. Use the optimiser Adam, which works with any loss.</source>
<translation type="unfinished" />
</message>
<message>
<source>Levenberg-Marquardt handles up to {limit:,} parameters, and this network has {count:,}. Use the optimiser Adam, or a smaller network.</source>
<translation type="unfinished" />
</message>
<message>
<source>Gradient descent</source>
<translation type="unfinished" />
</message>
<message>
<source>Momentum</source>
<translation type="unfinished" />
</message>
<message>
<source>RMSProp</source>
<translation type="unfinished" />
</message>
<message>
<source>Adam</source>
<translation type="unfinished" />
</message>
<message>
<source>AdamW</source>
<translation type="unfinished" />
</message>
<message>
<source>Levenberg-Marquardt</source>
<translation type="unfinished" />
</message>
<message>
<source>“{name}” is not an optimiser. Choose from {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>With these settings the loss is not a finite number for every row.</source>
<translation type="unfinished" />
</message>
<message>
<source>More epochs</source>
<translation type="unfinished" />
</message>
<message>
<source>Best weights restored</source>
<translation type="unfinished" />
</message>
<message>
<source>{verdict} The best held-out weights, from epoch {epoch:,}, are kept.</source>
<translation type="unfinished" />
</message>
<message>
<source>Training diverged: at a learning rate of {rate} each step overshot further than the last. The last good weights, from update {update:,}, are kept. Try a smaller rate.</source>
<translation type="unfinished" />
</message>
<message>
<source>Finished {count:epoch|epochs}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Reached the target error.</source>
<translation type="unfinished" />
</message>
<message>
<source>Converged: no step lowers the loss any further.</source>
<translation type="unfinished" />
</message>
<message>
<source>The held-out loss has not improved for {count:epoch|epochs}.</source>
<translation type="unfinished" />
</message>
<message>
<source>A network of {count:,} parameters</source>
<translation type="unfinished" />
</message>
<message>
<source>Open…</source>
<translation type="unfinished" />
</message>
<message>
<source>Open data, a model or a project</source>
<translation type="unfinished" />
</message>
<message>
<source>Paste cells as data</source>
<translation type="unfinished" />
</message>
<message>
<source>Import options…</source>
<translation type="unfinished" />
</message>
<message>
<source>Save project</source>
<translation type="unfinished" />
</message>
<message>
<source>Save project as…</source>
<translation type="unfinished" />
</message>
<message>
<source>Predict…</source>
<translation type="unfinished" />
</message>
<message>
<source>Use the function on another file, or on a typed row</source>
<translation type="unfinished" />
</message>
<message>
<source>Export…</source>
<translation type="unfinished" />
</message>
<message>
<source>Take the function away as parameters, code, a workbook or a report</source>
<translation type="unfinished" />
</message>
<message>
<source>Quit</source>
<translation type="unfinished" />
</message>
<message>
<source>Undo</source>
<translation type="unfinished" />
</message>
<message>
<source>Redo</source>
<translation type="unfinished" />
</message>
<message>
<source>Bring back all rows</source>
<translation type="unfinished" />
</message>
<message>
<source>Upper view</source>
<translation type="unfinished" />
</message>
<message>
<source>Lower view</source>
<translation type="unfinished" />
</message>
<message>
<source>Network diagram</source>
<translation type="unfinished" />
</message>
<message>
<source>Train, or pause</source>
<translation type="unfinished" />
</message>
<message>
<source>One batch back</source>
<translation type="unfinished" />
</message>
<message>
<source>One batch</source>
<translation type="unfinished" />
</message>
<message>
<source>Make one update, from the ringed rows</source>
<translation type="unfinished" />
</message>
<message>
<source>One epoch</source>
<translation type="unfinished" />
</message>
<message>
<source>Go on to the end of this pass over the training rows</source>
<translation type="unfinished" />
</message>
<message>
<source>Go back to the same random start</source>
<translation type="unfinished" />
</message>
<message>
<source>Slower</source>
<translation type="unfinished" />
</message>
<message>
<source>Faster</source>
<translation type="unfinished" />
</message>
<message>
<source>Let FitScope choose the network and the settings, from the training rows alone</source>
<translation type="unfinished" />
</message>
<message>
<source>Pause</source>
<translation type="unfinished" />
</message>
<message>
<source>Stop</source>
<translation type="unfinished" />
</message>
<message>
<source>Undo: {step}</source>
<translation type="unfinished" />
</message>
<message>
<source>Redo: {step}</source>
<translation type="unfinished" />
</message>
<message>
<source>Last time you were working on {name}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Go on</source>
<translation type="unfinished" />
</message>
<message>
<source>Autosave is not working. {cause}</source>
<translation type="unfinished" />
</message>
<message>
<source>Keys and about</source>
<translation type="unfinished" />
</message>
<message>
<source>Find a function in your data, and see how it is found.</source>
<translation type="unfinished" />
</message>
<message>
<source>On a plot, drag to move, scroll to zoom, and double-click to go back. Click a point to leave its row out. Drag along the loss to go back in time.</source>
<translation type="unfinished" />
</message>
<message>
<source>MIT licence. Built with Qt, pyqtgraph, NumPy and Phosphor icons.</source>
<translation type="unfinished" />
</message>
<message>
<source>Close</source>
<translation type="unfinished" />
</message>
<message>
<source>Keys</source>
<translation type="unfinished" />
</message>
<message>
<source>Close this dialog (Esc)</source>
<translation type="unfinished" />
</message>
<message>
<source>Notes</source>
<translation type="unfinished" />
</message>
<message>
<source>Saved {name} in {folder}.</source>
<translation type="unfinished" />
</message>
<message>
<source>This model has not been trained yet: its weights are random.</source>
<translation type="unfinished" />
</message>
<message>
<source>This is the model as it was when the dialog opened.</source>
<translation type="unfinished" />
</message>
<message>
<source>The model of {data}, with {count:parameter|parameters}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Something went wrong</source>
<translation type="unfinished" />
</message>
<message>
<source>Details</source>
<translation type="unfinished" />
</message>
<message>
<source>Copy the details</source>
<translation type="unfinished" />
</message>
<message>
<source>For a bug report</source>
<translation type="unfinished" />
</message>
<message>
<source>This is a fault in FitScope. Your work is still open, and you can save it.</source>
<translation type="unfinished" />
</message>
<message>
<source>Draw points</source>
<translation type="unfinished" />
</message>
<message>
<source>Erase</source>
<translation type="unfinished" />
</message>
<message>
<source>Remove the points that you click or drag over</source>
<translation type="unfinished" />
</message>
<message>
<source>Take back the last stroke (Ctrl+Z)</source>
<translation type="unfinished" />
</message>
<message>
<source>Clear</source>
<translation type="unfinished" />
</message>
<message>
<source>Remove all the points</source>
<translation type="unfinished" />
</message>
<message>
<source>Type a point instead of drawing it</source>
<translation type="unfinished" />
</message>
<message>
<source>Add</source>
<translation type="unfinished" />
</message>
<message>
<source>Add the point that you typed</source>
<translation type="unfinished" />
</message>
<message>
<source>Open the points as data</source>
<translation type="unfinished" />
</message>
<message>
<source>Use these points</source>
<translation type="unfinished" />
</message>
<message>
<source>Click to add a point, or drag to draw a row of them.</source>
<translation type="unfinished" />
</message>
<message>
<source>The points that you have drawn</source>
<translation type="unfinished" />
</message>
<message>
<source>x and y must be between 0 and {limit:g}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{count:point|points}</source>
<translation type="unfinished" />
</message>
<message>
<source>Drawn points</source>
<translation type="unfinished" />
</message>
<message>
<source>Animated GIF</source>
<translation type="unfinished" />
</message>
<message>
<source>The fit and the loss through this training run, for a slide or a web page.</source>
<translation type="unfinished" />
</message>
<message>
<source>To use elsewhere</source>
<translation type="unfinished" />
</message>
<message>
<source>To hand in or show</source>
<translation type="unfinished" />
</message>
<message>
<source>Export</source>
<translation type="unfinished" />
</message>
<message>
<source>Preview</source>
<translation type="unfinished" />
</message>
<message>
<source>Copy</source>
<translation type="unfinished" />
</message>
<message>
<source>Put the whole text on the clipboard</source>
<translation type="unfinished" />
</message>
<message>
<source>Save…</source>
<translation type="unfinished" />
</message>
<message>
<source>Write it to a file (Enter)</source>
<translation type="unfinished" />
</message>
<message>
<source>Working it out…</source>
<translation type="unfinished" />
</message>
<message>
<source>Copied</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} is saved once the replay ends.</source>
<translation type="unfinished" />
</message>
<message>
<source>Formats</source>
<translation type="unfinished" />
</message>
<message>
<source>The preview ends here. Copy and Save give all of it.</source>
<translation type="unfinished" />
</message>
<message>
<source>Epoch {epoch:,} · update {update:,}</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no training to show yet. Train the network, and then come back. The automatic fit's search cannot be replayed.</source>
<translation type="unfinished" />
</message>
<message>
<source>Other…</source>
<translation type="unfinished" />
</message>
<message>
<source>Automatic</source>
<translation type="unfinished" />
</message>
<message>
<source>Read the whole file this way</source>
<translation type="unfinished" />
</message>
<message>
<source>On line {line}, {column} holds “{value}”. Which is the decimal mark?</source>
<translation type="unfinished" />
</message>
<message>
<source>On line {line}, {column} holds “{value}”. In which order are the dates?</source>
<translation type="unfinished" />
</message>
<message>
<source>number</source>
<translation type="unfinished" />
</message>
<message>
<source>category</source>
<translation type="unfinished" />
</message>
<message>
<source>date</source>
<translation type="unfinished" />
</message>
<message>
<source>text</source>
<translation type="unfinished" />
</message>
<message>
<source>empty</source>
<translation type="unfinished" />
</message>
<message>
<source>the pasted cells</source>
<translation type="unfinished" />
</message>
<message>
<source>Import {name}</source>
<translation type="unfinished" />
</message>
<message>
<source>Reading</source>
<translation type="unfinished" />
</message>
<message>
<source>Go on with what is shown (Enter)</source>
<translation type="unfinished" />
</message>
<message>
<source>Use this table</source>
<translation type="unfinished" />
</message>
<message>
<source>Forget every correction</source>
<translation type="unfinished" />
</message>
<message>
<source>Guess again</source>
<translation type="unfinished" />
</message>
<message>
<source>How it is read</source>
<translation type="unfinished" />
</message>
<message>
<source>The table as read</source>
<translation type="unfinished" />
</message>
<message>
<source>The file</source>
<translation type="unfinished" />
</message>
<message>
<source>The table</source>
<translation type="unfinished" />
</message>
<message>
<source>Reading…</source>
<translation type="unfinished" />
</message>
<message>
<source>The file cannot be read this way.</source>
<translation type="unfinished" />
</message>
<message>
<source>{count:row|rows}</source>
<translation type="unfinished" />
</message>
<message>
<source>{count:column|columns}</source>
<translation type="unfinished" />
</message>
<message>
<source>{count:unusable cell|unusable cells}</source>
<translation type="unfinished" />
</message>
<message>
<source>Columns to keep</source>
<translation type="unfinished" />
</message>
<message>
<source>They are written before the predictions</source>
<translation type="unfinished" />
</message>
<message>
<source>All</source>
<translation type="unfinished" />
</message>
<message>
<source>Keep every column</source>
<translation type="unfinished" />
</message>
<message>
<source>Keep no column</source>
<translation type="unfinished" />
</message>
<message>
<source>None</source>
<translation type="unfinished" />
</message>
<message>
<source>Data, models and projects</source>
<translation type="unfinished" />
</message>
<message>
<source>All files</source>
<translation type="unfinished" />
</message>
<message>
<source>PNG image</source>
<translation type="unfinished" />
</message>
<message>
<source>SVG drawing</source>
<translation type="unfinished" />
</message>
<message>
<source>Copy the picture</source>
<translation type="unfinished" />
</message>
<message>
<source>Save as PNG…</source>
<translation type="unfinished" />
</message>
<message>
<source>Save as SVG…</source>
<translation type="unfinished" />
</message>
<message>
<source>The picture is on the clipboard.</source>
<translation type="unfinished" />
</message>
<message>
<source>Save the picture</source>
<translation type="unfinished" />
</message>
<message>
<source>A table with the model's input columns, in any order</source>
<translation type="unfinished" />
</message>
<message>
<source>Choose a file…</source>
<translation type="unfinished" />
</message>
<message>
<source>Another file…</source>
<translation type="unfinished" />
</message>
<message>
<source>See and correct how the file is read</source>
<translation type="unfinished" />
</message>
<message>
<source>Save predictions…</source>
<translation type="unfinished" />
</message>
<message>
<source>Write this table as a CSV file</source>
<translation type="unfinished" />
</message>
<message>
<source>Each row of the file gets a prediction. Its columns are matched by name.</source>
<translation type="unfinished" />
</message>
<message>
<source>Predict another file</source>
<translation type="unfinished" />
</message>
<message>
<source>Only the predictions</source>
<translation type="unfinished" />
</message>
<message>
<source>Keep only what names the rows, and use the target's own name, as for a submission</source>
<translation type="unfinished" />
</message>
<message>
<source>Name of the predicted column</source>
<translation type="unfinished" />
</message>
<message>
<source>Its heading in the saved file. For several targets, put commas between the names.</source>
<translation type="unfinished" />
</message>
<message>
<source>90% intervals</source>
<translation type="unfinished" />
</message>
<message>
<source>Add columns that say how sure it is</source>
<translation type="unfinished" />
</message>
<message>
<source>A column of flags</source>
<translation type="unfinished" />
</message>
<message>
<source>Say in each row why it deserves less trust, if it does</source>
<translation type="unfinished" />
</message>
<message>
<source>Output</source>
<translation type="unfinished" />
</message>
<message>
<source>The predictions</source>
<translation type="unfinished" />
</message>
<message>
<source>Predict a file</source>
<translation type="unfinished" />
</message>
<message>
<source>Opening {name}</source>
<translation type="unfinished" />
</message>
<message>
<source>The file can be read in two ways. See Import options.</source>
<translation type="unfinished" />
</message>
<message>
<source>Only {columns}</source>
<translation type="unfinished" />
</message>
<message>
<source>Class probabilities</source>
<translation type="unfinished" />
</message>
<message>
<source>CSV file</source>
<translation type="unfinished" />
</message>
<message>
<source>Save the predictions</source>
<translation type="unfinished" />
</message>
<message>
<source>A whole file, or one typed row</source>
<translation type="unfinished" />
</message>
<message>
<source>What to predict</source>
<translation type="unfinished" />
</message>
<message>
<source>A file</source>
<translation type="unfinished" />
</message>
<message>
<source>One row</source>
<translation type="unfinished" />
</message>
<message>
<source>The lines of the file</source>
<translation type="unfinished" />
</message>
<message>
<source>Skipped: {reason}</source>
<translation type="unfinished" />
</message>
<message>
<source>Names</source>
<translation type="unfinished" />
</message>
<message>
<source>Units</source>
<translation type="unfinished" />
</message>
<message>
<source>Replaying the run</source>
<translation type="unfinished" />
</message>
<message>
<source>Find an input</source>
<translation type="unfinished" />
</message>
<message>
<source>Type part of its name</source>
<translation type="unfinished" />
</message>
<message>
<source>Inputs</source>
<translation type="unfinished" />
</message>
<message>
<source>{count:more input is|more inputs are} out of sight, and still used.</source>
<translation type="unfinished" />
</message>
<message>
<source>trained on {low} to {high}</source>
<translation type="unfinished" />
</message>
<message>
<source>(missing)</source>
<translation type="unfinished" />
</message>
<message>
<source>One of the categories seen in training</source>
<translation type="unfinished" />
</message>
<message>
<source>It starts at a typical value. Left empty, it counts as missing.</source>
<translation type="unfinished" />
</message>
<message>
<source>Take care: {reason}.</source>
<translation type="unfinished" />
</message>
<message>
<source>90% interval: {low} to {high}</source>
<translation type="unfinished" />
</message>
<message>
<source>{name}: {share:.1%}</source>
<translation type="unfinished" />
</message>
<message>
<source>Cancel</source>
<translation type="unfinished" />
</message>
<message>
<source>The clipboard holds no text. Copy some cells first.</source>
<translation type="unfinished" />
</message>
<message>
<source>Your unsaved work on {name} is back.</source>
<translation type="unfinished" />
</message>
<message>
<source>FitScope project</source>
<translation type="unfinished" />
</message>
<message>
<source>Save the project</source>
<translation type="unfinished" />
</message>
<message>
<source>{count:cell|cells} could not be read, and count as missing.</source>
<translation type="unfinished" />
</message>
<message>
<source>Show</source>
<translation type="unfinished" />
</message>
<message>
<source>Examples</source>
<translation type="unfinished" />
</message>
<message>
<source>Lessons</source>
<translation type="unfinished" />
</message>
<message>
<source>Open recent</source>
<translation type="unfinished" />
</message>
<message>
<source>Recover unsaved work</source>
<translation type="unfinished" />
</message>
<message>
<source>Picture</source>
<translation type="unfinished" />
</message>
<message>
<source>&amp;File</source>
<translation type="unfinished" />
</message>
<message>
<source>&amp;Edit</source>
<translation type="unfinished" />
</message>
<message>
<source>{count:second|seconds}</source>
<translation type="unfinished" />
</message>
<message>
<source>&amp;Train</source>
<translation type="unfinished" />
</message>
<message>
<source>Time for auto fit</source>
<translation type="unfinished" />
</message>
<message>
<source>&amp;Learn</source>
<translation type="unfinished" />
</message>
<message>
<source>&amp;Help</source>
<translation type="unfinished" />
</message>
<message>
<source>As the system</source>
<translation type="unfinished" />
</message>
<message>
<source>Dark</source>
<translation type="unfinished" />
</message>
<message>
<source>Light</source>
<translation type="unfinished" />
</message>
<message>
<source>Theme</source>
<translation type="unfinished" />
</message>
<message>
<source>Language</source>
<translation type="unfinished" />
</message>
<message>
<source>Presentation mode</source>
<translation type="unfinished" />
</message>
<message>
<source>&amp;View</source>
<translation type="unfinished" />
</message>
<message>
<source>Nothing yet</source>
<translation type="unfinished" />
</message>
<message>
<source>Do it</source>
<translation type="unfinished" />
</message>
<message>
<source>The column that the function should give</source>
<translation type="unfinished" />
</message>
<message>
<source>Hold out</source>
<translation type="unfinished" />
</message>
<message>
<source>Rows kept out of training, to show how the function does on data it has not seen</source>
<translation type="unfinished" />
</message>
<message>
<source>What was skipped, assumed or left out</source>
<translation type="unfinished" />
</message>
<message>
<source>More</source>
<translation type="unfinished" />
</message>
<message>
<source>Series, classes, the split and scaling</source>
<translation type="unfinished" />
</message>
<message>
<source>As</source>
<translation type="unfinished" />
</message>
<message>
<source>Regression gives a number; classification gives one of some classes</source>
<translation type="unfinished" />
</message>
<message>
<source>A class</source>
<translation type="unfinished" />
</message>
<message>
<source>A number</source>
<translation type="unfinished" />
</message>
<message>
<source>Previous rows</source>
<translation type="unfinished" />
</message>
<message>
<source>For a series: predict each row from so many rows before it, in order of date</source>
<translation type="unfinished" />
</message>
<message>
<source>none</source>
<translation type="unfinished" />
</message>
<message>
<source>Hold out what the model will meet in use</source>
<translation type="unfinished" />
</message>
<message>
<source>Groups of</source>
<translation type="unfinished" />
</message>
<message>
<source>Rows with the same value here stay on one side</source>
<translation type="unfinished" />
</message>
<message>
<source>After</source>
<translation type="unfinished" />
</message>
<message>
<source>Rows later than this date are held out</source>
<translation type="unfinished" />
</message>
<message>
<source>Scale the data</source>
<translation type="unfinished" />
</message>
<message>
<source>Train on columns of mean 0 and spread 1, which is much easier. Switch it off to check a step by hand. Results are in the data's own units either way.</source>
<translation type="unfinished" />
</message>
<message>
<source>Random rows</source>
<translation type="unfinished" />
</message>
<message>
<source>The last rows</source>
<translation type="unfinished" />
</message>
<message>
<source>Whole groups</source>
<translation type="unfinished" />
</message>
<message>
<source>After a date</source>
<translation type="unfinished" />
</message>
<message>
<source>{count:note|notes}</source>
<translation type="unfinished" />
</message>
<message>
<source>A model without its data. Open a file with its columns to train it further.</source>
<translation type="unfinished" />
</message>
<message>
<source>{rows:row|rows}, none held out</source>
<translation type="unfinished" />
</message>
<message>
<source>{train:,} rows train, {held:,} held out</source>
<translation type="unfinished" />
</message>
<message>
<source>Diagram of the network</source>
<translation type="unfinished" />
</message>
<message>
<source>Violet edges are positive weights and orange ones negative. Bolder is larger.</source>
<translation type="unfinished" />
</message>
<message>
<source>Neuron {neuron} of layer {layer}</source>
<translation type="unfinished" />
</message>
<message>
<source>Saturated: every row lands where it is flat, so it has stopped learning.</source>
<translation type="unfinished" />
</message>
<message>
<source>Dead: it is off for every row, so it has stopped learning.</source>
<translation type="unfinished" />
</message>
<message>
<source>A function of x, such as sin(2*x) + x^2/4</source>
<translation type="unfinished" />
</message>
<message>
<source>The smallest x</source>
<translation type="unfinished" />
</message>
<message>
<source>x from, to</source>
<translation type="unfinished" />
</message>
<message>
<source>The largest x</source>
<translation type="unfinished" />
</message>
<message>
<source>How far the points scatter about the true function</source>
<translation type="unfinished" />
</message>
<message>
<source>Noise</source>
<translation type="unfinished" />
</message>
<message>
<source>How many points there are</source>
<translation type="unfinished" />
</message>
<message>
<source>The columns that the function is given. Shift-click ticks a whole range.</source>
<translation type="unfinished" />
</message>
<message>
<source>From</source>
<translation type="unfinished" />
</message>
<message>
<source>Filter</source>
<translation type="unfinished" />
</message>
<message>
<source>Show only the names that hold this</source>
<translation type="unfinished" />
</message>
<message>
<source>Choose in the table</source>
<translation type="unfinished" />
</message>
<message>
<source>Previous step</source>
<translation type="unfinished" />
</message>
<message>
<source>Next step</source>
<translation type="unfinished" />
</message>
<message>
<source>Close the lesson</source>
<translation type="unfinished" />
</message>
<message>
<source>Lesson</source>
<translation type="unfinished" />
</message>
<message>
<source>Do what this step describes</source>
<translation type="unfinished" />
</message>
<message>
<source>{number}. {title}</source>
<translation type="unfinished" />
</message>
<message>
<source>Remove the last layer</source>
<translation type="unfinished" />
</message>
<message>
<source>Add a hidden layer. What has been learnt is kept.</source>
<translation type="unfinished" />
</message>
<message>
<source>The unknowns that training looks for: all of θ</source>
<translation type="unfinished" />
</message>
<message>
<source>Network</source>
<translation type="unfinished" />
</message>
<message>
<source>{count:hidden layer|hidden layers}</source>
<translation type="unfinished" />
</message>
<message>
<source>{count:parameter|parameters}</source>
<translation type="unfinished" />
</message>
<message>
<source>Remove a neuron</source>
<translation type="unfinished" />
</message>
<message>
<source>Remove the neuron that the others can best stand in for</source>
<translation type="unfinished" />
</message>
<message>
<source>Add a neuron</source>
<translation type="unfinished" />
</message>
<message>
<source>Add a neuron. The function stays as it is until training goes on.</source>
<translation type="unfinished" />
</message>
<message>
<source>Neurons</source>
<translation type="unfinished" />
</message>
<message>
<source>The neurons in this layer. Type any number.</source>
<translation type="unfinished" />
</message>
<message>
<source>Activation</source>
<translation type="unfinished" />
</message>
<message>
<source>The activation: the bend that each neuron of this layer makes</source>
<translation type="unfinished" />
</message>
<message>
<source>Remove this layer</source>
<translation type="unfinished" />
</message>
<message>
<source>Root mean squared error: the typical miss, in the target's units</source>
<translation type="unfinished" />
</message>
<message>
<source>Mean absolute error: the average miss, in the target's units</source>
<translation type="unfinished" />
</message>
<message>
<source>The share of the target's variation that is explained; 1 is perfect</source>
<translation type="unfinished" />
</message>
<message>
<source>The share of rows that are given the right class</source>
<translation type="unfinished" />
</message>
<message>
<source>Small when the right class is given a high probability</source>
<translation type="unfinished" />
</message>
<message>
<source>Scores need the model's data.</source>
<translation type="unfinished" />
</message>
<message>
<source>A baseline to beat: the {measure} of a much simpler model</source>
<translation type="unfinished" />
</message>
<message>
<source>{model}: {measure}</source>
<translation type="unfinished" />
</message>
<message>
<source>Scored on a sample of {count:row|rows}</source>
<translation type="unfinished" />
</message>
<message>
<source>90% interval: ± {margin}</source>
<translation type="unfinished" />
</message>
<message>
<source>Nine in ten new rows should lie this close to the prediction</source>
<translation type="unfinished" />
</message>
<message>
<source>An interval takes at least {count} held-out rows</source>
<translation type="unfinished" />
</message>
<message>
<source>Too few held-out rows for an interval</source>
<translation type="unfinished" />
</message>
<message>
<source>Epoch {epoch:,}</source>
<translation type="unfinished" />
</message>
<message>
<source>batch {batch} of {batches:,}</source>
<translation type="unfinished" />
</message>
<message>
<source>{count:update|updates}</source>
<translation type="unfinished" />
</message>
<message>
<source>Auto fit: {share:.0%}</source>
<translation type="unfinished" />
</message>
<message>
<source>Rewound. Training on from here replaces what came after.</source>
<translation type="unfinished" />
</message>
<message>
<source>Press Space to train</source>
<translation type="unfinished" />
</message>
<message>
<source>{rate:,.0f} updates/s</source>
<translation type="unfinished" />
</message>
<message>
<source>Stopping, decay, L2 and the seed</source>
<translation type="unfinished" />
</message>
<message>
<source>The number that training lowers: how wrong the function is on average</source>
<translation type="unfinished" />
</message>
<message>
<source>How a gradient becomes a step</source>
<translation type="unfinished" />
</message>
<message>
<source>Formula</source>
<translation type="unfinished" />
</message>
<message>
<source>The error of one row, in terms of label and prediction</source>
<translation type="unfinished" />
</message>
<message>
<source>Bayesian regularisation</source>
<translation type="unfinished" />
</message>
<message>
<source>Infer from the data how strongly to keep the weights small</source>
<translation type="unfinished" />
</message>
<message>
<source>Rate</source>
<translation type="unfinished" />
</message>
<message>
<source>The learning rate α sizes each step. Too small crawls; too large overshoots.</source>
<translation type="unfinished" />
</message>
<message>
<source>How many rows each update looks at. Type 0 for all of them.</source>
<translation type="unfinished" />
</message>
<message>
<source>all rows</source>
<translation type="unfinished" />
</message>
<message>
<source>Rate decay</source>
<translation type="unfinished" />
</message>
<message>
<source>A rate that falls over the epochs lets the weights settle</source>
<translation type="unfinished" />
</message>
<message>
<source>Cosine</source>
<translation type="unfinished" />
</message>
<message>
<source>Pulls the weights towards zero, against overfitting. Try 0.001.</source>
<translation type="unfinished" />
</message>
<message>
<source>Epochs</source>
<translation type="unfinished" />
</message>
<message>
<source>Stop after so many passes over the training rows</source>
<translation type="unfinished" />
</message>
<message>
<source>Stop once the held-out loss has not improved for so many epochs. 0 never does.</source>
<translation type="unfinished" />
</message>
<message>
<source>never stop</source>
<translation type="unfinished" />
</message>
<message>
<source>Target RMSE</source>
<translation type="unfinished" />
</message>
<message>
<source>Stop once the error on the training rows is this small, in the data's units</source>
<translation type="unfinished" />
</message>
<message>
<source>Decides the random start and the order of the rows</source>
<translation type="unfinished" />
</message>
<message>
<source>Keep the best weights</source>
<translation type="unfinished" />
</message>
<message>
<source>On stopping, go back to the weights with the lowest held-out loss</source>
<translation type="unfinished" />
</message>
<message>
<source>Toolbar</source>
<translation type="unfinished" />
</message>
<message>
<source>Generated data to try things on</source>
<translation type="unfinished" />
</message>
<message>
<source>Short lessons, one idea each</source>
<translation type="unfinished" />
</message>
<message>
<source>Speed</source>
<translation type="unfinished" />
</message>
<message>
<source>Up to one batch a frame, every batch is drawn. Faster, the newest state is.</source>
<translation type="unfinished" />
</message>
<message>
<source>Flat out</source>
<translation type="unfinished" />
</message>
<message>
<source>One batch a frame</source>
<translation type="unfinished" />
</message>
<message>
<source>{count:batch|batches} a second</source>
<translation type="unfinished" />
</message>
<message>
<source>Fit</source>
<translation type="unfinished" />
</message>
<message>
<source>The function found so far, over the data</source>
<translation type="unfinished" />
</message>
<message>
<source>Pieces</source>
<translation type="unfinished" />
</message>
<message>
<source>The function as a constant plus one piece for each neuron</source>
<translation type="unfinished" />
</message>
<message>
<source>Error surface</source>
<translation type="unfinished" />
</message>
<message>
<source>The loss over the parameters, and the path that training takes down it</source>
<translation type="unfinished" />
</message>
<message>
<source>The next update in numbers, to check by hand</source>
<translation type="unfinished" />
</message>
<message>
<source>Where the model is wrong, and which inputs matter</source>
<translation type="unfinished" />
</message>
<message>
<source>Table</source>
<translation type="unfinished" />
</message>
<message>
<source>The columns and rows of the data, and what each is used for</source>
<translation type="unfinished" />
</message>
<message>
<source>How wrong the model has been, update by update</source>
<translation type="unfinished" />
</message>
<message>
<source>Runs</source>
<translation type="unfinished" />
</message>
<message>
<source>Your earlier tries, side by side</source>
<translation type="unfinished" />
</message>
<message>
<source>This view needs the model's data. Open its file to see it.</source>
<translation type="unfinished" />
</message>
<message>
<source>Confusion matrix</source>
<translation type="unfinished" />
</message>
<message>
<source>{count:row|rows} of {label} predicted as {predicted}</source>
<translation type="unfinished" />
</message>
<message>
<source>Copy or save a picture of this view</source>
<translation type="unfinished" />
</message>
<message>
<source>Views</source>
<translation type="unfinished" />
</message>
<message>
<source>The fitted function over the data</source>
<translation type="unfinished" />
</message>
<message>
<source>Function</source>
<translation type="unfinished" />
</message>
<message>
<source>Target shown</source>
<translation type="unfinished" />
</message>
<message>
<source>Which of the predicted columns to show</source>
<translation type="unfinished" />
</message>
<message>
<source>Predictions against labels</source>
<translation type="unfinished" />
</message>
<message>
<source>Held-out rows</source>
<translation type="unfinished" />
</message>
<message>
<source>Training rows</source>
<translation type="unfinished" />
</message>
<message>
<source>At the marked values: {answer}</source>
<translation type="unfinished" />
</message>
<message>
<source>Actual and predicted values against time</source>
<translation type="unfinished" />
</message>
<message>
<source>Row</source>
<translation type="unfinished" />
</message>
<message>
<source>Predicted</source>
<translation type="unfinished" />
</message>
<message>
<source>One row in {count}</source>
<translation type="unfinished" />
</message>
<message>
<source>Drag or scroll to see more</source>
<translation type="unfinished" />
</message>
<message>
<source>Slices</source>
<translation type="unfinished" />
</message>
<message>
<source>The prediction as one input runs over its training range while the others stay at their marks. Drag a mark, or use the arrow keys.</source>
<translation type="unfinished" />
</message>
<message>
<source>The loss at each update</source>
<translation type="unfinished" />
</message>
<message>
<source>A logarithmic axis shows small losses as well as large</source>
<translation type="unfinished" />
</message>
<message>
<source>Log</source>
<translation type="unfinished" />
</message>
<message>
<source>{loss} (scaled) by update</source>
<translation type="unfinished" />
</message>
<message>
<source>{loss} by update</source>
<translation type="unfinished" />
</message>
<message>
<source>Each batch</source>
<translation type="unfinished" />
</message>
<message>
<source>Update {update:,}</source>
<translation type="unfinished" />
</message>
<message>
<source>Training: {loss}</source>
<translation type="unfinished" />
</message>
<message>
<source>Held out: {loss}</source>
<translation type="unfinished" />
</message>
<message>
<source>Batch: {loss}</source>
<translation type="unfinished" />
</message>
<message>
<source>Drag to go back in time</source>
<translation type="unfinished" />
</message>
<message>
<source>Input shown</source>
<translation type="unfinished" />
</message>
<message>
<source>The input that varies. The others stay at their typical values.</source>
<translation type="unfinished" />
</message>
<message>
<source>Output shown</source>
<translation type="unfinished" />
</message>
<message>
<source>Which target or class to take apart</source>
<translation type="unfinished" />
</message>
<message>
<source>Along {name}</source>
<translation type="unfinished" />
</message>
<message>
<source>The pieces of the function, and their sum</source>
<translation type="unfinished" />
</message>
<message>
<source>Sum</source>
<translation type="unfinished" />
</message>
<message>
<source>Constant</source>
<translation type="unfinished" />
</message>
<message>
<source>Piece {number}</source>
<translation type="unfinished" />
</message>
<message>
<source>The other {count:,}</source>
<translation type="unfinished" />
</message>
<message>
<source>Pieces drawn from {level}</source>
<translation type="unfinished" />
</message>
<message>
<source>Rows of this class are at the top</source>
<translation type="unfinished" />
</message>
<message>
<source>Score of {name}</source>
<translation type="unfinished" />
</message>
<message>
<source>Piece</source>
<translation type="unfinished" />
</message>
<message>
<source>The piece to change. You can also click its curve.</source>
<translation type="unfinished" />
</message>
<message>
<source>The weight sets the slope. Or drag the diamond.</source>
<translation type="unfinished" />
</message>
<message>
<source>The bias shifts the piece sideways. Or drag the circle.</source>
<translation type="unfinished" />
</message>
<message>
<source>c sets the height of the piece. Or drag the square.</source>
<translation type="unfinished" />
</message>
<message>
<source>Added to the pieces, it lifts their sum. Or drag its line.</source>
<translation type="unfinished" />
</message>
<message>
<source>Without a hidden layer, each input gives a piece.</source>
<translation type="unfinished" />
</message>
<message>
<source>Batch</source>
<translation type="unfinished" />
</message>
<message>
<source>Sample of {count:row|rows}</source>
<translation type="unfinished" />
</message>
<message>
<source>Line {line:,}</source>
<translation type="unfinished" />
</message>
<message>
<source>Bring this row back</source>
<translation type="unfinished" />
</message>
<message>
<source>Leave this row out</source>
<translation type="unfinished" />
</message>
<message>
<source>Show in the table</source>
<translation type="unfinished" />
</message>
<message>
<source>The rows of the next batch</source>
<translation type="unfinished" />
</message>
<message>
<source>The parameters and their next step</source>
<translation type="unfinished" />
</message>
<message>
<source>Keep the function, switch scaling off, and use plain gradient descent on 4 rows</source>
<translation type="unfinished" />
</message>
<message>
<source>Auto fit is trying many networks at once, so there is no single next step.</source>
<translation type="unfinished" />
</message>
<message>
<source>Stop auto fit</source>
<translation type="unfinished" />
</message>
<message>
<source>Update {number:,}: new θ = θ − step</source>
<translation type="unfinished" />
</message>
<message>
<source>mean of {formula}</source>
<translation type="unfinished" />
</message>
<message>
<source>Loss {value} = {formula}</source>
<translation type="unfinished" />
</message>
<message>
<source>The function with its present numbers, rounded, in the data's units</source>
<translation type="unfinished" />
</message>
<message>
<source>Next batch: the first {listed} of {size:,} rows</source>
<translation type="unfinished" />
</message>
<message>
<source>Next batch: {size:row|rows}</source>
<translation type="unfinished" />
</message>
<message>
<source>This step overshoots so far that training will stop.</source>
<translation type="unfinished" />
</message>
<message>
<source>Training ends with this step, and then returns to its best weights.</source>
<translation type="unfinished" />
</message>
<message>
<source>Scaling is on: the tables show standardised numbers, as the network sees them.</source>
<translation type="unfinished" />
</message>
<message>
<source>With {name}, the step is not simply α·g.</source>
<translation type="unfinished" />
</message>
<message>
<source>Your loss is worked out in the data's units.</source>
<translation type="unfinished" />
</message>
<message>
<source>For a weight, g includes L2·w.</source>
<translation type="unfinished" />
</message>
<message>
<source>The batch's loss is the mean of these</source>
<translation type="unfinished" />
</message>
<message>
<source>Line {line}</source>
<translation type="unfinished" />
</message>
<message>
<source>The gradient: how fast the batch's loss rises as this parameter grows</source>
<translation type="unfinished" />
</message>
<message>
<source>The parameters now. Click one to type another value.</source>
<translation type="unfinished" />
</message>
<message>
<source>What the optimiser makes of the gradient</source>
<translation type="unfinished" />
</message>
<message>
<source>New θ</source>
<translation type="unfinished" />
</message>
<message>
<source>θ − step. Press Right to make this update.</source>
<translation type="unfinished" />
</message>
<message>
<source>The right answer, from the data</source>
<translation type="unfinished" />
</message>
<message>
<source>What the function answers</source>
<translation type="unfinished" />
</message>
<message>
<source>Error</source>
<translation type="unfinished" />
</message>
<message>
<source>Prediction − label</source>
<translation type="unfinished" />
</message>
<message>
<source>The likeliest class</source>
<translation type="unfinished" />
</message>
<message>
<source>The probability that the function gives the label</source>
<translation type="unfinished" />
</message>
<message>
<source>p(label)</source>
<translation type="unfinished" />
</message>
<message>
<source>Type a value, and press Enter</source>
<translation type="unfinished" />
</message>
<message>
<source>Downhill for the scaled w and b</source>
<translation type="unfinished" />
</message>
<message>
<source>Downhill, −g</source>
<translation type="unfinished" />
</message>
<message>
<source>Lowest in this slice</source>
<translation type="unfinished" />
</message>
<message>
<source>Minimum</source>
<translation type="unfinished" />
</message>
<message>
<source>Path</source>
<translation type="unfinished" />
</message>
<message>
<source>scaled loss {loss}</source>
<translation type="unfinished" />
</message>
<message>
<source>loss {loss}</source>
<translation type="unfinished" />
</message>
<message>
<source>w = {w}   b = {b}   loss {loss}</source>
<translation type="unfinished" />
</message>
<message>
<source>Drag to turn the surface, and click on it to set w and b.</source>
<translation type="unfinished" />
</message>
<message>
<source>Each point is one line. Click or drag to set w and b.</source>
<translation type="unfinished" />
</message>
<message>
<source>A slice: {count:other parameter|other parameters} held.</source>
<translation type="unfinished" />
</message>
<message>
<source>A slice through {count:,} parameters, along the gradient.</source>
<translation type="unfinished" />
</message>
<message>
<source>A slice through {count:,} parameters that holds {share:.0%} of the path.</source>
<translation type="unfinished" />
</message>
<message>
<source>From a sample of {count:row|rows}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The penalty on the weights is left out.</source>
<translation type="unfinished" />
</message>
<message>
<source>The loss of each optimiser after {count:update|updates}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The loss after {count:update|updates}. Paths are shadows on a slice.</source>
<translation type="unfinished" />
</message>
<message>
<source>The arrow points the way that plain gradient descent would step on this surface.</source>
<translation type="unfinished" />
</message>
<message>
<source>Training moves the scaled w and b, so in the data's units the arrow need not cross the contours squarely. Switch scaling off to descend this very surface.</source>
<translation type="unfinished" />
</message>
<message>
<source>The slice goes through the present parameters. The path is its shadow on the slice, so the loss along the way was not the one drawn beneath it.</source>
<translation type="unfinished" />
</message>
<message>
<source>The wheel or + and − zoom, and a drag with Shift pans. Once Tab has reached the surface, the arrow keys move the point, or turn the 3D view.</source>
<translation type="unfinished" />
</message>
<message>
<source>The loss as contours</source>
<translation type="unfinished" />
</message>
<message>
<source>Plane</source>
<translation type="unfinished" />
</message>
<message>
<source>What the two axes stand for</source>
<translation type="unfinished" />
</message>
<message>
<source>Parameter across</source>
<translation type="unfinished" />
</message>
<message>
<source>Parameter upwards</source>
<translation type="unfinished" />
</message>
<message>
<source>Each batch has a surface of its own. An update goes down that one, which is why the path wanders on the surface of all the rows.</source>
<translation type="unfinished" />
</message>
<message>
<source>This batch</source>
<translation type="unfinished" />
</message>
<message>
<source>3D</source>
<translation type="unfinished" />
</message>
<message>
<source>Show the loss as height. Drag the surface to turn it.</source>
<translation type="unfinished" />
</message>
<message>
<source>Race</source>
<translation type="unfinished" />
</message>
<message>
<source>Set every optimiser off from here, at your rate and batch size. Your own run stays as it is. Without L2, AdamW takes the same path as Adam.</source>
<translation type="unfinished" />
</message>
<message>
<source>Show the whole path</source>
<translation type="unfinished" />
</message>
<message>
<source>across the path</source>
<translation type="unfinished" />
</message>
<message>
<source>along the path</source>
<translation type="unfinished" />
</message>
<message>
<source>{name}, scaled</source>
<translation type="unfinished" />
</message>
<message>
<source>w and b</source>
<translation type="unfinished" />
</message>
<message>
<source>w and b, scaled</source>
<translation type="unfinished" />
</message>
<message>
<source>Plane of the path</source>
<translation type="unfinished" />
</message>
<message>
<source>Two parameters</source>
<translation type="unfinished" />
</message>
<message>
<source>List the parameters</source>
<translation type="unfinished" />
</message>
<message>
<source>Type the name of another, such as w1[3,2] or b1[3], or press Up or Down.</source>
<translation type="unfinished" />
</message>
<message>
<source>Layer {number}</source>
<translation type="unfinished" />
</message>
<message>
<source>Type a name for the other {count:,}</source>
<translation type="unfinished" />
</message>
<message>
<source>{optimiser} diverged</source>
<translation type="unfinished" />
</message>
<message>
<source>The loss as a 3D surface</source>
<translation type="unfinished" />
</message>
<message>
<source>loss</source>
<translation type="unfinished" />
</message>
<message>
<source>Remove hidden layers</source>
<translation type="unfinished" />
</message>
<message>
<source>With one input that leaves the line y = b + wx, whose whole surface can be seen</source>
<translation type="unfinished" />
</message>
<message>
<source>Auto fit is trying many networks. The surface returns once it has chosen one.</source>
<translation type="unfinished" />
</message>
<message>
<source>Stop and keep the best</source>
<translation type="unfinished" />
</message>
<message>
<source>Up to {n:cell|cells} can be copied at a time.</source>
<translation type="unfinished" />
</message>
<message>
<source>This cell is missing.</source>
<translation type="unfinished" />
</message>
<message>
<source>Cells</source>
<translation type="unfinished" />
</message>
<message>
<source>“{text}” is not a number.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is not enough memory for this.</source>
<translation type="unfinished" />
</message>
<message>
<source>Go on at {rate}</source>
<translation type="unfinished" />
</message>
<message>
<source>Save the changes to {name}?</source>
<translation type="unfinished" />
</message>
<message>
<source>Regression and classification</source>
<translation type="unfinished" />
</message>
<message>
<source>Machine learning is the search for a function. Each dot is an example: an input x, and the right answer y, called its label. When the answer is a number, the task is regression. Watch the curve find the dots.</source>
<translation type="unfinished" />
</message>
<message>
<source>Find the curve</source>
<translation type="unfinished" />
</message>
<message>
<source>When the answer is one of a few classes, the task is classification. Now a point has two inputs and its colour is its label. The function learns to shade the plane, and puts nearly every point in its own colour.</source>
<translation type="unfinished" />
</message>
<message>
<source>Find the classes</source>
<translation type="unfinished" />
</message>
<message>
<source>Both searches took the same three steps. Write down a function with unknown numbers (Network, on the right). Define a loss that says how wrong it is (below). Then change the unknowns to lower the loss (Training, on the left).</source>
<translation type="unfinished" />
</message>
<message>
<source>A line and its loss</source>
<translation type="unfinished" />
</message>
<message>
<source>The simplest model is a line, y = b + w·x. Its unknowns are the weight w and the bias b, here the constant. Drag the two handles, or type the numbers, until the line runs through the dots. How low can you get the RMSE?</source>
<translation type="unfinished" />
</message>
<message>
<source>To compare lines we need one number. Each row has an error: prediction minus label. Square the errors, so that they cannot cancel, and take their mean: that is the loss. Type another w into the column θ, and see it change.</source>
<translation type="unfinished" />
</message>
<message>
<source>Show the errors</source>
<translation type="unfinished" />
</message>
<message>
<source>Gradient descent does what you did by hand: it nudges w and b, again and again, in the direction that lowers the loss. The dots were scattered about y = 1 + 2x, and it ends close to b = 1 and w = 2.</source>
<translation type="unfinished" />
</message>
<message>
<source>Let it search</source>
<translation type="unfinished" />
</message>
<message>
<source>The loss is ours to choose. The mean absolute error takes the size of each error instead of its square, so a stray point pulls less. These dots have no strays, and it finds nearly the same line. You can also type your own under Loss.</source>
<translation type="unfinished" />
</message>
<message>
<source>Use absolute errors</source>
<translation type="unfinished" />
</message>
<message>
<source>The error surface and the rate</source>
<translation type="unfinished" />
</message>
<message>
<source>Every pair (w, b) is a line, and every line has a loss. Together they make a landscape: the error surface. Click on it to try a line. The gradient g points uphill, so we step the other way: θ ← θ − α·g, where α is the learning rate.</source>
<translation type="unfinished" />
</message>
<message>
<source>With α = 0.002 the steps are tiny. Every one of them lowers the loss, but after 40 updates we are not even halfway to the bottom. A rate that is too small wastes time.</source>
<translation type="unfinished" />
</message>
<message>
<source>Try 0.002</source>
<translation type="unfinished" />
</message>
<message>
<source>With α = 0.1 the same 40 updates reach the bottom. The steps shrink by themselves as the ground levels out, because the gradient shrinks.</source>
<translation type="unfinished" />
</message>
<message>
<source>Try 0.1</source>
<translation type="unfinished" />
</message>
<message>
<source>With α = 0.4 each step leaps across the valley and lands higher on the other side, so the loss grows. Nothing in the search chooses α for you: it is a hyperparameter. How large can you make it and still arrive?</source>
<translation type="unfinished" />
</message>
<message>
<source>Try 0.4</source>
<translation type="unfinished" />
</message>
<message>
<source>Model bias</source>
<translation type="unfinished" />
</message>
<message>
<source>These dots go up, down and up again, and our model is still a line. Train it: the loss soon stops falling, and most of the pattern is left unexplained.</source>
<translation type="unfinished" />
</message>
<message>
<source>Train the line</source>
<translation type="unfinished" />
</message>
<message>
<source>Did the search give up too early? For a line we can solve for the best w and b exactly, and the error is no lower. No line can bend. A limit that lies in the model itself is called model bias, and more training cannot cure it.</source>
<translation type="unfinished" />
</message>
<message>
<source>Solve exactly</source>
<translation type="unfinished" />
</message>
<message>
<source>The cure is a more flexible model. With eight neurons the function can bend, and the RMSE falls to less than a third of the line's. The next lessons show what those neurons do.</source>
<translation type="unfinished" />
</message>
<message>
<source>Hard sigmoids</source>
<translation type="unfinished" />
</message>
<message>
<source>A hard sigmoid is flat, then a slope, then flat again. Our function is a constant plus three of them. The first already makes the first climb. Click the other two and drag their square handles until the sum follows the dots.</source>
<translation type="unfinished" />
</message>
<message>
<source>Give each straight stretch one piece that slopes just there: up by 3, down by 2.5, up by 2. Elsewhere a piece is flat, so it does not disturb the others' slopes. Any curve made of straight stretches can be built in this way.</source>
<translation type="unfinished" />
</message>
<message>
<source>Show the answer</source>
<translation type="unfinished" />
</message>
<message>
<source>And a smooth curve? Join enough points on it by straight stretches and you come as close as you like. Here gradient descent places twelve pieces, and their sum follows the waves.</source>
<translation type="unfinished" />
</message>
<message>
<source>Fit a smooth curve</source>
<translation type="unfinished" />
</message>
<message>
<source>Sigmoids</source>
<translation type="unfinished" />
</message>
<message>
<source>Round off a hard sigmoid's corners and you have the sigmoid, c·σ(b + w·x), where σ(z) = 1 / (1 + exp(−z)). Three numbers shape it. The first, w, sets the slope: drag the diamond, or raise w from 1 to 4, and the rise is four times as steep.</source>
<translation type="unfinished" />
</message>
<message>
<source>Set w to 4</source>
<translation type="unfinished" />
</message>
<message>
<source>b shifts it sideways. The middle of the rise is where b + w·x = 0, so b = −4 moves it to x = 1, where the dots rise. The round handle does the same.</source>
<translation type="unfinished" />
</message>
<message>
<source>Set b to −4</source>
<translation type="unfinished" />
</message>
<message>
<source>c sets the height, as does the square handle. With c = 3 the curve runs through the dots. One such piece is a neuron: point at it in the diagram on the right, and its curve lights up.</source>
<translation type="unfinished" />
</message>
<message>
<source>Set c to 3</source>
<translation type="unfinished" />
</message>
<message>
<source>Several neurons side by side are a layer. All their w, b and c, with the constant, form one long vector θ, and gradient descent moves them all at once. Here five sigmoids share out a zigzag: 16 unknowns.</source>
<translation type="unfinished" />
</message>
<message>
<source>Train five</source>
<translation type="unfinished" />
</message>
<message>
<source>Two ReLUs make a hard sigmoid</source>
<translation type="unfinished" />
</message>
<message>
<source>A ReLU, c·max(0, b + w·x), is flat on one side of its bend and straight on the other. This one bends at x = −1 and follows the dots up, but it never levels off. A second one waits at x = 1 with c = 0. What should its c be?</source>
<translation type="unfinished" />
</message>
<message>
<source>With c = −1 the second ReLU falls exactly as fast as the first one climbs. Beyond x = 1 they cancel, and the sum is flat, sloping, flat: a hard sigmoid.</source>
<translation type="unfinished" />
</message>
<message>
<source>Set c to −1</source>
<translation type="unfinished" />
</message>
<message>
<source>So whatever hard sigmoids can build, twice as many ReLUs can build too. Here 24 of them follow the waves, each adding one corner. Sigmoid and ReLU are called activation functions; you can choose others above the diagram.</source>
<translation type="unfinished" />
</message>
<message>
<source>Train 24 ReLUs</source>
<translation type="unfinished" />
</message>
<message>
<source>Batch, update and epoch</source>
<translation type="unfinished" />
</message>
<message>
<source>We need not look at every row before taking a step. These 20 rows are shuffled and dealt into batches of 4; the next batch is ringed. One batch gives one gradient and one change of θ, called an update. The Right key makes one too.</source>
<translation type="unfinished" />
</message>
<message>
<source>Make one update</source>
<translation type="unfinished" />
</message>
<message>
<source>Here is the next update in numbers: four errors, their loss, the gradient g and the step α·g. Check it by hand: g for b is twice the mean error, and g for w is twice the mean of error times x.</source>
<translation type="unfinished" />
</message>
<message>
<source>Show the numbers</source>
<translation type="unfinished" />
</message>
<message>
<source>One pass through all the batches is an epoch. Here that is 20 ÷ 4 = 5 updates, and each row is used exactly once. Watch the rings, and the counters at the foot of the window.</source>
<translation type="unfinished" />
</message>
<message>
<source>Run one epoch</source>
<translation type="unfinished" />
</message>
<message>
<source>So an epoch is not a fixed amount of learning. With 10,000 rows in batches of 10, one epoch is 1,000 updates. Each batch pulls a little differently, so its loss jitters, yet the line is found long before the epoch ends.</source>
<translation type="unfinished" />
</message>
<message>
<source>Try 10,000 rows</source>
<translation type="unfinished" />
</message>
<message>
<source>Previous days as inputs</source>
<translation type="unfinished" />
</message>
<message>
<source>How many views will a channel get tomorrow? We train on the earlier days of this generated series and test on the later ones. With only yesterday as input, the prediction dips a day late: it never sees the weekly drop coming.</source>
<translation type="unfinished" />
</message>
<message>
<source>Use 1 day</source>
<translation type="unfinished" />
</message>
<message>
<source>The views repeat every week, so give the model a week: y = b + Σ wⱼ·xⱼ over the last 7 days. The held-out error falls to less than half, and the largest weight goes to the same day last week. Knowing the problem chose the inputs.</source>
<translation type="unfinished" />
</message>
<message>
<source>Use 7 days</source>
<translation type="unfinished" />
</message>
<message>
<source>Would four weeks be better still? A little, but the gain is far smaller than the first week's. Most of the error that remains is chance, which no earlier day can foretell. The Runs tab below compares your tries.</source>
<translation type="unfinished" />
</message>
<message>
<source>Use 28 days</source>
<translation type="unfinished" />
</message>
<message>
<source>Depth and overfitting</source>
<translation type="unfinished" />
</message>
<message>
<source>Only the 48 filled dots are used for training. The rings are held out, to show how the function does on rows that it has never seen. One small layer finds the zigzag and ignores the noise. Note both RMSEs under Scores.</source>
<translation type="unfinished" />
</message>
<message>
<source>Train 1 layer</source>
<translation type="unfinished" />
</message>
<message>
<source>A layer's outputs can be the inputs of another layer; many layers make a deep network. Four wide layers can bend almost anywhere, and the training error falls much further. Is this a better function?</source>
<translation type="unfinished" />
</message>
<message>
<source>Train 4 layers</source>
<translation type="unfinished" />
</message>
<message>
<source>No: the held-out error has gone up. The network has learnt the noise of its 48 rows. Better on training rows but worse on new ones is overfitting. Drag back along the loss curve to where the held-out loss was lowest, and look at the fit.</source>
<translation type="unfinished" />
</message>
<message>
<source>The surest cure is more data. With 1,600 training rows the same deep network can no longer chase each dot, and the two errors end close together. Always choose a model by its held-out error.</source>
<translation type="unfinished" />
</message>
<message>
<source>Add more rows</source>
<translation type="unfinished" />
</message>
</context>
</TS>
